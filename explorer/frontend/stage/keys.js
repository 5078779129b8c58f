// The keyboard, and the list of keys that `?` shows.

import { button, html } from "../common/dom.js";

const KEYS = [
  ["PageDown, PageUp", "Go on, or back: steps, the answer, the next experiment"],
  ["← →", "Move the main slider by a step"],
  ["Space", "Play or pause"],
  ["P", "Present, or stop presenting"],
  ["B", "Back to the experiment, after a detour"],
  ["?", "This list"],
];
const KEYS_WITH_AN_ENGINE = [
  ["S", "Show or hide the settings and, while presenting, the other controls"],
  ["A, E, Q", "Add and drag points, erase them, ask about a place"],
  ["/", "Search for a page, a view or a term"],
  ["D", "Open the derivation, or close it; PageDown and PageUp go through its steps"],
  ["G", "Pin the fit as a ghost, or let it go"],
  ["Ctrl+Z, Ctrl+Shift+Z", "Undo and redo"],
];

// A list and a box for digits have no use for letters, so those stay the stage's.
const TAKES_LETTERS =
  "textarea, [contenteditable], canvas, input:not([type=range], [type=checkbox], [inputmode])";
const TAKES_ARROWS = "input:not([type=checkbox]), [role=tab], [role=menu], [role=menuitem]";

/** Gives the function that shows the list. */
export function listenForKeys(stage) {
  const { root, signal } = stage;
  const rows = [...KEYS, ...(stage.recorded ? [] : KEYS_WITH_AN_ENGINE)].map(([keys, meaning]) =>
    html("tr", {}, html("th", { scope: "row" }, keys), html("td", {}, meaning)),
  );
  const list = html(
    "dialog",
    { "aria-label": "Keys" },
    html("table", {}, rows),
    button("Close", () => list.close()),
  );
  root.append(list);
  const letters = {
    p: () => stage.present(!stage.status.present),
    s: () => stage.layout.toggleSettings(),
    b: () => stage.act({ kind: "return" }),
    a: () => stage.tools.toggle("add"),
    e: () => stage.tools.toggle("erase"),
    q: () => stage.tools.toggle("ask"),
    d: () => stage.derivation.toggle(),
    g: () => stage.act({ kind: "pin" }),
    "/": () => stage.search.open(),
    "?": () => (list.open ? list.close() : list.showModal()),
  };

  /** A stage that is all of its page also takes the keys that nothing else has the focus for. */
  function isOurs(event) {
    const [target] = event.composedPath(); // a host may put the stage in a shadow tree
    if (!stage.status || stage.status.away) return false;
    const focused = target.closest?.(".stage");
    if (focused) return focused === root;
    return stage.status.present || (stage.ownsPage && target === document.body);
  }

  /** Leaving a box submits what was typed in it, before the key's own action. */
  function take(event, run) {
    event.preventDefault();
    event.stopPropagation();
    if (event.composedPath()[0].matches?.("select, textarea, [type=text]")) stage.focus();
    run();
  }

  // Clickers send these two, so they are taken before any control can see them.
  function onPageKey(event) {
    const kind = { PageDown: "next", PageUp: "previous" }[event.key];
    if (!kind || !isOurs(event) || event.ctrlKey || event.metaKey) return;
    const dialog = root.querySelector("dialog[open]");
    if (dialog?.querySelector("form")) return; // it belongs to this picture, and holds typing
    if (dialog) return dialog.close();
    const { position, present } = stage.status;
    const deriving = stage.derivation.takesPageKeys;
    if (!position && !present && !deriving && !stage.connection.actions.length) return; // they scroll
    const step = () => stage.derivation.move(kind === "next" ? 1 : -1);
    take(event, () => event.repeat || (deriving ? step() : stage.act({ kind })));
  }

  function actionFor({ key, target, ctrlKey, metaKey, shiftKey, repeat }) {
    const letter = key.toLowerCase();
    if (ctrlKey || metaKey) {
      const kind = { z: shiftKey ? "redo" : "undo", y: "redo" }[letter];
      return kind && (() => stage.act({ kind }));
    }
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by) return !target.closest?.(TAKES_ARROWS) && (() => stage.slider.step(by));
    const idle = [document.body, root, stage.slider.input].includes(target);
    if (key === " ") return idle && (() => stage.slider.toggle());
    if (key === "Escape") return stage.status.present && !list.open && (() => stage.present(false));
    return !repeat && letters[letter];
  }

  function onKey(event) {
    if (!isOurs(event) || event.altKey || event.target.closest?.(TAKES_LETTERS)) return;
    const run = actionFor(event);
    if (run) take(event, run);
  }

  addEventListener("keydown", onPageKey, { capture: true, signal });
  // On the root, a key is taken before the page around the stage can act on it too.
  root.addEventListener("keydown", onKey);
  addEventListener("keydown", (event) => event.composedPath().includes(root) || onKey(event), {
    signal,
  });
  return letters["?"];
}
