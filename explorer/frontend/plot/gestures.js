// Gestures on the main plot: add, drag, erase, relabel, ask, and drag a handle.

import { refresh, svg } from "../common/dom.js";
import { markerShape } from "./theme.js";

const SLOP = 3; // pixels that a click may move before it is a drag
const DRAGGING = ["add", "move"]; // the tools that drag a point
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const brief = (value) => String(Number(value.toPrecision(5)));

export class Gestures {
  constructor(stage) {
    this.stage = stage;
    this.plot = stage.main;
    this.press = null;
    this.nudged = null;
    this.marker = svg("g");
    this.handles = svg("g");
    this.plot.overlay.append(this.handles, this.marker);
    const { surface } = this.plot;
    surface.onpointerdown = (event) => this.down(event);
    surface.addEventListener("pointermove", (event) => this.move(event));
    surface.onpointerup = (event) => this.up(event);
    // A finger on a point or a handle drags it. Anywhere else, with Add, it scrolls the page.
    const keep = (event) => this.press && this.takesDrag(this.press) && event.preventDefault();
    surface.addEventListener("touchstart", keep, { passive: false });
    surface.onpointercancel = () => this.cancel();
    surface.addEventListener("pointerleave", () => this.press || this.stopAsking());
  }

  get tool() {
    return this.plot.figure?.editable ? this.stage.tools.tool : null;
  }

  /** Edits that the picture does not show yet. They are laid over it, so no reply moves a point back. */
  get pending() {
    return this.stage.connection.actions.filter((action) => action.at);
  }

  get amendKey() {
    return JSON.stringify([this.pending, this.press?.dragging && this.stage.previewed]);
  }

  amend(trace) {
    if (trace.meta?.role !== "points" || !this.plot.axes) return trace;
    const sizes = Array.isArray(trace.marker.size) ? trace.marker.size : null;
    const take = (place) => {
      const pixel = this.plot.toPixel(place);
      const at = trace.x.findLastIndex(
        (x, i) => distance(this.plot.toPixel([x, trace.y[i]]), pixel) < 0.5,
      );
      if (at >= 0) for (const list of [trace.x, trace.y, sizes]) list?.splice(at, 1);
    };
    // The picture may be a preview, in which the dragged point stands where the pointer last was.
    const previewed = this.stage.previewed;
    const dragged = this.press?.dragging && this.press.point;
    if (previewed?.to) take(previewed.to);
    for (const action of [
      ...this.pending,
      ...(dragged ? [{ kind: "erase", at: dragged.at }] : []),
    ]) {
      if (action.kind !== "add") take(action.at);
      if (action.kind !== "erase" && action.label === trace.meta.label) {
        const [x, y] = action.to ?? action.at;
        trace.x.push(x);
        trace.y.push(y);
        sizes?.push(9 * this.stage.theme.weight);
      }
    }
    return trace;
  }

  pointAt(pixel, touch) {
    let nearest = null;
    let least = (touch ? 20 : 9) * this.stage.theme.scale;
    for (const { meta, x, y, marker } of this.plot.traces) {
      if (meta?.role !== "points") continue;
      x.forEach((_, i) => {
        const away = distance(this.plot.toPixel([x[i], y[i]]), pixel);
        if (away <= least)
          [least, nearest] = [away, { at: [x[i], y[i]], label: meta.label, marker }];
      });
    }
    return nearest;
  }

  takesDrag({ handle, point }) {
    return Boolean(handle || point || ["ask", "erase"].includes(this.tool));
  }

  down(event) {
    if (event.button !== 0 || this.press) return;
    const pixel = this.plot.pixelOf(event);
    const handle = this.plot.figure?.handles[event.target.dataset.handle];
    if (!handle && !(this.tool && this.plot.contains(pixel))) return;
    this.stage.slider.release();
    const point =
      handle || this.tool === "ask" ? null : this.pointAt(pixel, event.pointerType === "touch");
    this.press = { id: event.pointerId, start: pixel, pixel, handle, point, dragging: false };
    this.plot.surface.setPointerCapture(event.pointerId);
    if (!handle && this.tool === "erase") this.erase(point);
  }

  move(event) {
    const pixel = this.plot.pixelOf(event);
    const { press, tool } = this;
    if (!press) {
      const inside = tool && this.plot.contains(pixel);
      const over = inside && tool !== "ask" && this.pointAt(pixel, false);
      const [onPoint, elsewhere] = [
        DRAGGING.includes(tool) ? "grab" : "pointer",
        inside && tool !== "move" ? "crosshair" : "",
      ];
      this.plot.surface.style.cursor =
        over || this.plot.spotAt(event)?.changes ? onPoint : elsewhere;
      if (inside && tool === "ask") this.stage.connection.preview(this.asking(pixel));
      else this.stopAsking();
      return;
    }
    if (event.pointerId !== press.id) return;
    press.pixel = pixel;
    press.moved ||= distance(pixel, press.start) > (event.pointerType === "touch" ? 3 : 2) * SLOP;
    if (!press.handle && tool === "erase") return press.moved && this.erase(this.pointAt(pixel));
    const draggable = press.handle || tool === "ask" || (press.point && DRAGGING.includes(tool));
    const starts = draggable && !press.dragging && distance(pixel, press.start) > SLOP;
    if (starts) press.dragging = true;
    if (!press.dragging) return;
    this.stage.connection.preview(this.dragged());
    this.paint();
    if (starts) this.stage.paintSoon();
  }

  up(event) {
    const { press, tool } = this;
    if (event.pointerId !== press?.id) return;
    press.pixel = this.plot.pixelOf(event);
    let action = null;
    if (press.dragging) action = this.dragged();
    else if (press.handle) action = null;
    else if (tool === "ask") action = this.asking(press.pixel);
    else if (tool === "relabel" || (tool === "add" && event.shiftKey))
      action = this.relabelling(press.point);
    else if (tool === "add" && !press.point && !press.moved)
      action = {
        kind: "add",
        at: this.plot.toData(press.start, 0.5),
        label: this.stage.tools.label,
      };
    this.press = null;
    if (action) this.stage.act(action);
    this.stage.paint();
  }

  cancel() {
    this.press = null;
    this.stage.connection.preview(null);
    this.stage.paint();
  }

  dragged() {
    const { handle, point, pixel } = this.press;
    if (handle) return this.handled(handle, pixel);
    if (!point) return this.asking(pixel);
    return { kind: "move", at: point.at, to: this.plot.toData(pixel, 0.5), label: point.label };
  }

  handled({ sets, relative, turns, changes: others }, pixel) {
    const place = this.plot.toData(pixel);
    const changes = { ...others };
    if (turns) {
      const [x, y] = place.map((value, i) => (value - turns.centre[i]) / turns.units[i]);
      changes[turns.name] = String(Math.round((180 * Math.atan2(y, x)) / Math.PI + 180) % 180);
    }
    ["x", "y"].forEach((name, i) => {
      if (!sets[name]) return;
      const [from, to] = this.plot.axes[i].range;
      const value = relative ? (place[i] - from) / (to - from) : place[i];
      changes[sets[name].name] = brief(Math.max(sets[name].low, Math.min(sets[name].high, value)));
    });
    return { kind: "set", changes };
  }

  asking(pixel) {
    const digits = this.plot.toData(pixel).map((value, i) => {
      const [from, to] = this.plot.axes[i].range;
      const step = 10 ** Math.floor(Math.log10((to - from) / 500));
      return Number((Math.round(value / step) * step).toPrecision(15));
    });
    return { kind: "set", changes: { ask: digits.join(",") } };
  }

  stopAsking() {
    if (this.stage.connection.gesture?.changes?.ask) this.stage.connection.preview(null);
  }

  /** To the chosen class or, if the point has that already, to the next. */
  relabelling(point) {
    const labels = this.stage.status.editing.classes.map((entry) => entry.label);
    if (!point || !labels.length) return null;
    const chosen = this.stage.tools.label;
    const label =
      chosen === point.label ? labels[(labels.indexOf(chosen) + 1) % labels.length] : chosen;
    return { kind: "relabel", at: point.at, label };
  }

  erase(point) {
    if (!point) return;
    this.stage.act({ kind: "erase", at: point.at, continues: this.press.erased });
    this.press.erased = true;
    this.stage.paint();
  }

  nudge(index, event) {
    const by = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
      event.key
    ];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    const handle = this.plot.figure.handles[index];
    // Until its reply comes, the picture does not show where the last key put the handle.
    const from =
      this.nudged?.index === index ? this.nudged.pixel : this.plot.toPixel([handle.x, handle.y]);
    const nudged = { index, pixel: from.map((at, i) => at + 8 * by[i]) };
    this.nudged = nudged;
    this.stage.act(this.handled(handle, nudged.pixel)).finally(() => {
      if (this.nudged === nudged) this.nudged = null;
    });
  }

  /** The dragged marker is drawn here, so it follows the pointer however long the fit takes. */
  paint() {
    const { press, plot } = this;
    const { weight } = this.stage.theme;
    const at = press?.dragging ? plot.toPixel(plot.toData(press.pixel)) : null;
    this.marker.replaceChildren(
      ...(at && press.point ? [markerShape(press.point.marker, ...at, 7 * weight)] : []),
    );

    const handles = (plot.axes && plot.figure.handles) || [];
    refresh(
      this.handles,
      handles.map((handle) => handle.label),
      () =>
        handles.map(({ label, encircles }, index) =>
          svg("circle", {
            class: encircles ? "handle encircles" : "handle",
            "data-handle": index,
            tabindex: 0,
            role: "button",
            "aria-label": `${label}: drag it, or move it with the arrow keys`,
            onkeydown: (event) => this.nudge(index, event),
          }),
        ),
    );
    handles.forEach((handle, index) => {
      const home = plot.toPixel([handle.x, handle.y]);
      const held = at && press.handle?.label === handle.label;
      const [cx, cy] = ["x", "y"].map((name, i) => (held && handle.sets[name] ? at[i] : home[i]));
      const r = (handle.encircles ? 18 : 10) * weight;
      for (const [name, value] of Object.entries({ cx, cy, r })) {
        this.handles.children[index].setAttribute(name, value);
      }
    });
  }
}
