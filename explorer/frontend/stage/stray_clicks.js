// The first click of a double click may change the page, or close a menu that lay over a plot.
// The second then falls on something that was never aimed at, and must do nothing.

const DOUBLE_CLICK = 1000; // ms, at the slowest of a system's settings

export function ignoreStrayClicks(stage) {
  const { root, gestures } = stage;
  let last = null; // the last press on the stage
  let stray = false;
  const press = (event) => {
    const { detail, timeStamp } = event;
    const now = { timeStamp, page: stage.status?.page, plot: event.target.closest(".surface") };
    const continues =
      timeStamp - last?.timeStamp < DOUBLE_CLICK &&
      last.page === now.page &&
      last.plot === now.plot;
    stray = detail > 1 && !continues;
    if (!stray) last = now;
    else {
      event.preventDefault();
      gestures.cancel();
    }
  };
  const click = (event) => {
    if (!stray || event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("mousedown", press, { capture: true });
  root.addEventListener("click", click, { capture: true });
}
