// Small helpers for building the page. Children are nodes or text, never markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== null && value !== undefined && value !== false) {
      node.setAttribute(name, value === true ? "" : value);
    }
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

/** Only for markup that the server made and sanitised: formulas and lesson text. */
export function trusted(tag, markup, attributes = {}) {
  return Object.assign(html(tag, attributes), { innerHTML: markup });
}

/** The focused element in a node's own tree, which in a notebook is a shadow tree. */
export const focusNear = (node) => node.getRootNode().activeElement ?? null;

const shown = new WeakMap();

/** Rebuilds a node's children only if `state` has changed, and keeps the focus where it was. */
export function refresh(node, state, build) {
  const key = JSON.stringify(state);
  if (shown.has(node) && shown.get(node) === key) return false;
  shown.set(node, key);
  const focused = [...node.querySelectorAll("button")].indexOf(focusNear(node));
  node.replaceChildren(...[build()].flat().filter(Boolean));
  const successor = node.querySelectorAll("button")[focused] ?? node.closest("[tabindex]");
  if (focused >= 0) successor?.focus({ preventScroll: true });
  return true;
}

const ICONS = {
  play: "M4 2v12l10-6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  back: "M3 3h2v10H3zM13 3v10L5.5 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7.5-5z",
  fast: "M1 3v10l7-5zM8 3v10l7-5z",
  search:
    "M6.5 0a6.5 6.5 0 1 0 3.8 11.8l4.1 4.1 1.5-1.5-4.1-4.1A6.5 6.5 0 0 0 6.5 0zm0 2a4.5 4.5 0 1 1 0 9 4.5 4.5 0 0 1 0-9z",
  more: "M1 6.5h3v3H1zM6.5 6.5h3v3h-3zM12 6.5h3v3h-3z",
};

export function icon(name) {
  const attributes = { viewBox: "0 0 16 16", class: "icon", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name], fill: "currentColor" }));
}

/** A button that opens a list of buttons. `items` is called on opening. */
export function menu(label, attributes, items, signal) {
  const list = html("div", { class: "menu-list", hidden: true });
  const show = (open) => {
    if (open) list.replaceChildren(...items().filter(Boolean));
    list.hidden = !open;
    opener.setAttribute("aria-expanded", open);
  };
  const opener = button(label, () => show(list.hidden), {
    "aria-expanded": "false",
    ...attributes,
  });
  const root = html("div", { class: "menu" }, opener, list);
  const close = () => {
    show(false);
    opener.focus();
  };
  list.onclick = close;
  root.onkeydown = (event) => {
    if (event.key !== "Escape" || list.hidden) return;
    event.stopPropagation();
    close();
  };
  root.addEventListener("focusout", (event) => {
    if (event.relatedTarget && !root.contains(event.relatedTarget)) show(false);
  });
  const elsewhere = (event) => event.composedPath().includes(root) || show(false);
  document.addEventListener("pointerdown", elsewhere, { signal });
  return root;
}

/** A modal dialog, which is gone once closed. The stage's keys are off while it is open. */
export function showDialog(parent, attributes, ...children) {
  const dialog = html("dialog", { ...attributes, onclose: () => dialog.remove() }, ...children);
  dialog.onkeydown = (event) => event.stopPropagation();
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A press on a dialog's backdrop closes it. One that began inside, to select text, does not. */
export function closeOnBackdrop(dialog) {
  let outside = false;
  dialog.onpointerdown = ({ clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    outside = x < left || x > right || y < top || y > bottom;
  };
  // The second click of a double click on the dialog's opener lands on the backdrop.
  dialog.onclick = ({ detail }) => {
    if (outside && detail === 1) dialog.close();
  };
}
