// The keyboard, and the list of keys that `?` shows.

import { button, html } from "./dom.js";

const KEYS = [
  ["PageDown, PageUp", "Go on, or back: steps, the answer, the next experiment"],
  ["← →", "Move the main slider by a step"],
  ["Space", "Play or pause"],
  ["P", "Present, or stop presenting"],
  ["B", "Back to the experiment, after a detour"],
  ["?", "This list"],
];
const KEYS_WITH_A_SERVER = [
  ["S", "While presenting: show or hide the other controls"],
  ["A, E, Q", "Add and drag points, erase them, ask about a place"],
  ["G", "Pin the fit as a ghost, or let it go"],
  ["Ctrl+Z, Ctrl+Shift+Z", "Undo and redo"],
];

const TYPING =
  "textarea, select, [contenteditable], input:not([type=range], [type=checkbox]), canvas";
const USES_ARROWS =
  "input, [role=slider], [role=tab], [role=menu], [role=menuitem], [role=listbox]";

export function listenForKeys(stage) {
  const rows = [...KEYS, ...(stage.offline ? [] : KEYS_WITH_A_SERVER)].map(([keys, meaning]) =>
    html("tr", {}, html("th", { scope: "row" }, keys), html("td", {}, meaning)),
  );
  const list = html(
    "dialog",
    { "aria-label": "Keys" },
    html("table", {}, rows),
    button("Close", () => list.close()),
  );
  stage.root.append(list);
  const present = (on) => stage.present(on);
  const letters = {
    p: () => present(!stage.frame.present),
    s: () => stage.toggleControls(),
    b: () => stage.act({ kind: "return" }),
    a: () => stage.tools.toggle("add"),
    e: () => stage.tools.toggle("erase"),
    q: () => stage.tools.toggle("ask"),
    g: () => stage.act({ kind: "pin" }),
    "?": () => (list.open ? list.close() : list.showModal()),
  };
  const active = () => stage.root.isConnected && stage.frame;

  // Clickers send these two, so they are taken before any control can see them.
  addEventListener(
    "keydown",
    (event) => {
      const kind = { PageDown: "next", PageUp: "previous" }[event.key];
      if (!kind || !active() || event.ctrlKey || event.metaKey) return;
      const dialog = stage.root.querySelector("dialog[open]");
      if (dialog?.querySelector("form")) return; // it belongs to this picture, and holds typing
      if (dialog) return dialog.close();
      if (!stage.frame.place && !stage.frame.present && !stage.channel.actions.length) return; // they scroll
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) stage.act({ kind });
    },
    true,
  );

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!active() || event.altKey || target.closest?.(TYPING)) return;
    const letter = key.toLowerCase();
    let run;
    if (event.ctrlKey || event.metaKey) {
      const kind = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[letter];
      run = kind && (() => stage.act({ kind }));
    } else if (key === "ArrowLeft" || key === "ArrowRight") {
      run =
        !target.closest?.(USES_ARROWS) && (() => stage.slider.step(key === "ArrowLeft" ? -1 : 1));
    } else if (key === " ") {
      run =
        (target === document.body || target === stage.slider.input) &&
        (() => stage.slider.toggle());
    } else if (key === "Escape") {
      run = stage.frame.present && !list.open && (() => present(false));
    } else run = !event.repeat && letters[letter];
    if (!run) return;
    event.preventDefault();
    run();
  });
  return letters["?"];
}
