// The panel of settings, drawn from their declarations. Values are texts, as a link has them.

import { button, html } from "../common/dom.js";

const KEY_DELAY = 250; // ms: a run of arrow presses on a slider is one change

// Each kind takes its declaration and the panel. It gives its `root`, and a `show` for new values.

function labelled({ label, help }, ...children) {
  return html("label", { class: "control", title: help }, html("span", {}, label), ...children);
}

function slider(control, panel) {
  const input = html("input", { type: "range", min: 0, step: 1, "aria-label": control.label });
  const readout = html("b");
  let shown = control;
  const value = () => shown.values[input.valueAsNumber];
  const name = () => {
    readout.textContent = input.ariaValueText = shown.texts[input.valueAsNumber];
  };
  input.onpointerdown = () => (panel.pressed = true);
  input.oninput = () => {
    name();
    panel.hold(control, value());
  };
  const show = (now) => {
    if (panel.held?.name === control.name) return;
    shown = now;
    input.max = now.values.length - 1;
    input.value = now.values.indexOf(now.value);
    name();
  };
  return { root: labelled(control, readout, input), show };
}

function choice(control, panel) {
  const select = html(
    "select",
    { "aria-label": control.label, onchange: () => panel.set(control, select.value) },
    control.options.map(([value, label]) => html("option", { value }, label)),
  );
  return { root: labelled(control, select), show: ({ value }) => (select.value = value) };
}

function multiple(control, panel) {
  const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const onchange = () => panel.set(control, chosen().join(","));
  const boxes = control.options.map(([value]) =>
    html("input", { type: "checkbox", value, onchange }),
  );
  const count = html("b");
  const root = html(
    "details",
    { class: "control multiple", title: control.help },
    html("summary", {}, html("span", {}, control.label), count),
    html(
      "div",
      { class: "row" },
      control.name === "features" && button("All", () => panel.set(control, "all")),
      button("None", () => panel.set(control, "")),
    ),
    html(
      "div",
      { class: "options", role: "group", "aria-label": control.label },
      boxes.map((box, index) => html("label", {}, box, control.options[index][1])),
    ),
  );
  root.ontoggle = () => root.open && root.scrollIntoView({ block: "nearest" });
  const show = ({ value }) => {
    for (const box of boxes) box.checked = value.split(",").includes(box.value);
    count.textContent = chosen().length ? `${chosen().length} of ${boxes.length}` : "None";
  };
  return { root, show };
}

function toggle(control, panel) {
  const box = html("input", { type: "checkbox", role: "switch" });
  box.onchange = () => panel.set(control, String(box.checked));
  const root = html("label", { class: "control switch", title: control.help }, box, control.label);
  return { root, show: ({ value }) => (box.checked = value === "true") };
}

/** A box keeps what is being typed in it, whatever replies come meanwhile. */
function textBox(control, panel, attributes) {
  const input = html("input", { type: "text", "aria-label": control.label, ...attributes });
  let typing = false;
  input.oninput = () => (typing = true);
  input.onblur = () => (typing = false);
  input.onchange = () => {
    typing = false;
    panel.set(control, input.value);
  };
  const show = ({ value }) => {
    if (!typing) input.value = value;
  };
  return { input, show };
}

function text(control, panel) {
  const { input, show } = textBox(control, panel, { placeholder: control.placeholder });
  return { root: labelled(control, input), show };
}

function seed(control, panel) {
  const { input, show } = textBox(control, panel, { inputmode: "numeric" });
  const next = button("New sample", () => {
    input.value = ((Number(input.value) || 0) + 1) % control.count;
    input.onchange();
  });
  return { root: html("div", { class: "seed" }, labelled(control, input), next), show };
}

/** Pasted text is in no link, so the browser keeps it. A lesson's picture sets it aside. */
function paste(control, panel) {
  const box = html("textarea", { rows: 4, "aria-label": control.label });
  box.value = panel.pasted[control.name] ?? "";
  const use = () => {
    panel.pasted[control.name] = box.value;
    panel.set(control, box.value);
  };
  const apply = button("Use this text", use);
  const clear = button("Use the built-in text", () => panel.set(control, ""));
  box.oninput = () => (apply.hidden = false);
  box.onchange = use;
  const show = ({ value }) => {
    clear.hidden = value !== "true";
    apply.hidden = !clear.hidden || !box.value;
  };
  return { root: html("div", { class: "paste" }, labelled(control, box), apply, clear), show };
}

const KINDS = { slider, choice, multiple, switch: toggle, text, seed, paste };

/** Keeps the nodes that are already in place, since moving one would take its focus. */
function setChildren(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}

export class SettingsPanel {
  constructor(stage) {
    this.stage = stage;
    this.root = html("div", { class: "settings", role: "group", "aria-label": "Settings" });
    this.parts = new Map();
    this.pasted = {};
    this.controls = { groups: [] };
    this.held = null; // the name and value of the slider that is being moved
    this.pressed = false;
    const lift = () => {
      this.pressed = false;
      this.release();
    };
    for (const name of ["pointerup", "pointercancel"]) {
      addEventListener(name, lift, { signal: stage.signal });
    }
  }

  dispose() {
    clearTimeout(this.timer);
  }

  hold({ name }, value) {
    if (this.held?.name !== name) this.release();
    this.stage.slider.release();
    this.held = { name, value };
    this.stage.connection.preview({ kind: "set", changes: { [name]: value } });
    clearTimeout(this.timer);
    if (!this.pressed) this.timer = setTimeout(() => this.release(), KEY_DELAY);
  }

  release() {
    clearTimeout(this.timer);
    const { held } = this;
    this.held = null;
    if (held) this.set(held, held.value);
  }

  set({ name }, value) {
    this.stale = true; // a refused value must be put back, though the controls are the same
    this.stage.act({ kind: "set", changes: { [name]: value } });
  }

  /** The pasted texts that the picture uses now. */
  get pastedInUse() {
    const all = this.controls.groups.flatMap(({ controls }) => controls);
    const used = all.filter(({ kind, name, value }) => {
      return kind === "paste" && value === "true" && this.pasted[name];
    });
    return Object.fromEntries(used.map(({ name }) => [name, this.pasted[name]]));
  }

  get usesPastedText() {
    return Object.keys(this.pastedInUse).length > 0;
  }

  receive(controls) {
    if (controls) [this.controls, this.stale] = [controls, true];
    // While changes are on their way, the controls are ahead of the reply.
    if (!this.stale || this.stage.connection.actions.length) return;
    this.stale = false;
    const [before, { page, groups, credit }] = [this.parts, this.controls];
    this.parts = new Map();
    const part = (key, build) => {
      this.parts.set(key, before.get(key) ?? build());
      return this.parts.get(key);
    };
    const words = (tag, text) => part(text, () => ({ root: html(tag, {}, text) })).root;
    const nodes = groups.flatMap(({ title, controls: own }) => [
      words("h2", title || "Settings"),
      ...own.map((control) => {
        const key = JSON.stringify([page, control.name, control.label, control.options]);
        const { root, show } = part(key, () => KINDS[control.kind](control, this));
        for (const field of root.querySelectorAll("input, select, textarea")) {
          field.name = control.name;
          field.setAttribute("aria-description", control.help);
        }
        show(control);
        return root;
      }),
    ]);
    setChildren(this.root, credit ? [...nodes, words("p", credit)] : nodes);
  }
}
