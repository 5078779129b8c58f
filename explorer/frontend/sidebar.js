// Streamlit's sliders report only when they are let go. This makes the picture follow them too.

/** `sliders()` gives each slider's setting and values, by the key that its container is marked with. */
export function followSidebar(stage, sliders) {
  let held = null;
  const changes = () => ({ [held.name]: held.values[held.input.valueAsNumber] });
  const moves = new MutationObserver(() => {
    if (held.input.value === held.last) return;
    Object.assign(held, { last: held.input.value, moved: true });
    stage.channel.preview({ kind: "set", changes: changes() });
  });

  const take = ({ target }) => {
    const [key, slider] =
      Object.entries(sliders()).find(([key]) => target.closest?.(`.st-key-${key}`)) ?? [];
    const input = key && document.querySelector(`.st-key-${key} input[type=range]`);
    if (!input) return;
    stage.slider.release();
    held = { ...slider, input, last: input.value, moved: false };
    stage.heldElsewhere = true;
    moves.observe(input, { attributeFilter: ["aria-valuetext"] });
  };

  const letGo = () => {
    if (!held) return;
    moves.disconnect();
    if (held.moved) stage.act({ kind: "set", changes: changes() });
    held = null;
    stage.heldElsewhere = false;
  };

  addEventListener("pointerdown", take, true);
  addEventListener("pointerup", letGo, true);
  addEventListener("pointercancel", letGo, true);
}
