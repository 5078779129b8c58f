// One Plotly figure, with its title and legend, updated in place.
//
// Plotly takes some 30 ms to redraw a few hundred points, which is too slow to follow a drag. So
// while a figure is changing its traces are painted on a canvas over Plotly's axes, and Plotly
// draws them once it has stopped changing.

import { html, refresh, svg } from "../common/dom.js";
import { styledLayout } from "./axes.js";
import { paintTraces } from "./canvas.js";
import { swatch } from "./theme.js";

const PLOTLY_DELAY = 300; // ms without a change, before Plotly draws the traces

const CONFIG = { staticPlot: true, typesetMath: false };

const EDGE = 0.04; // of an axis, within which a marker may reach past it

/** Markers on the edge are drawn whole. Unclipped, Plotly would drop any that lie outside. */
function unclippedAtEdges(trace, { xaxis, yaxis }) {
  if (trace.mode !== "markers" || [xaxis.type, yaxis.type].includes("log")) return trace;
  const inset = (values, [low, high]) =>
    values
      .filter(Number.isFinite)
      .reduce(
        (least, at) => Math.min(least, (at - low) / (high - low), (high - at) / (high - low)),
        1,
      );
  const least = Math.min(inset(trace.x, xaxis.range), inset(trace.y, yaxis.range));
  return least >= 0 && least < EDGE ? { ...trace, cliponaxis: false } : trace;
}

export class Plot {
  /** `isHeld` tells whether a gesture is under way, though the pointer may be still. */
  constructor(name, isHeld = () => false) {
    this.isHeld = isHeld;
    this.legend = html("figcaption", { class: "legend" });
    this.graph = html("div", { class: "graph", role: "img" });
    this.canvas = html("canvas", { "aria-hidden": "true" });
    this.highlights = svg("g");
    this.overlay = svg("svg", { class: "overlay" }, this.highlights);
    this.surface = html("div", { class: "surface" }, this.graph, this.canvas, this.overlay);
    this.note = html("p", { class: "note" });
    this.root = html("figure", { class: `plot ${name}` }, this.legend, this.surface, this.note);
    this.drawn = {};
    this.traces = [];
    this.moving = false;
    this.figure = null;
  }

  /** `amend` may alter a styled trace, and `amendKey` tells when it would do so differently. */
  draw(figure, theme, description, amend = (trace) => trace, amendKey = "") {
    this.figure = figure;
    this.root.hidden = !figure;
    if (!figure) return;
    this.graph.setAttribute("aria-label", description);
    refresh(this.note, figure.note, () => figure.note);
    const named = figure.data.filter((trace) => trace.name);
    const styles = named.map(({ name, line, marker, fillcolor }) => [
      name,
      line,
      marker?.color,
      marker?.symbol,
      fillcolor,
    ]);
    refresh(this.legend, [figure.title, styles, figure.absent, theme.key], () => [
      figure.title && html("b", {}, figure.title),
      ...named.map((trace) => html("span", {}, swatch(theme.styled(trace)), trace.name)),
      // An entry with nothing to show keeps its room, so that the axes hold still.
      ...(figure.absent ?? []).map((name) => html("span", { class: "absent", "data-name": name })),
    ]);

    const { clientWidth: width, clientHeight: height } = this.surface;
    if (width < 20 || height < 20) return;
    const axesKey = JSON.stringify([figure.layout, width, height, theme.key]);
    const content =
      figure.data === this.drawn.data ? this.drawn.content : JSON.stringify(figure.data);
    const same =
      axesKey === this.drawn.axesKey &&
      content === this.drawn.content &&
      amendKey === this.drawn.amendKey;
    if (same) return;
    const layout = () => styledLayout(figure.layout, theme, width, height);
    this.drawWithPlotly = () => {
      this.setMoving(false);
      this.drawing = Plotly.react(this.graph, this.traces, layout(), CONFIG);
    };
    const before = this.drawn.axesKey;
    if (before && axesKey !== before) this.drawing = Plotly.react(this.graph, [], layout(), CONFIG);
    this.drawn = { axesKey, content, amendKey, data: figure.data };
    this.traces = figure.data.map((trace) =>
      unclippedAtEdges(amend(theme.styled(trace)), figure.layout),
    );
    if (!before) return this.drawWithPlotly(); // a first picture is not changing

    const [x, y] = this.axes;
    const [xToPixel, yToPixel] = this.axes.map((axis) => (value) => axis._offset + axis.c2p(value));
    const box = [x._offset, y._offset, x._length, y._length];
    paintTraces(this.canvas, this.traces, {
      width,
      height,
      xToPixel,
      yToPixel,
      box,
      font: theme.font,
    });
    this.setMoving(true);
    this.drawWithPlotlySoon();
  }

  drawWithPlotlySoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => (this.isHeld() ? this.drawWithPlotlySoon() : this.drawWithPlotly()),
      PLOTLY_DELAY,
    );
  }

  dispose() {
    clearTimeout(this.timer);
    // Plotly finishes a drawing in a promise, which throws if the graph is gone by then.
    this.drawing?.then(() => Plotly.purge(this.graph));
  }

  setMoving(moving) {
    this.moving = moving;
    this.surface.classList.toggle("moving", moving);
  }

  // Plotly has no public way between pixels and data: these use its private axis objects.

  get axes() {
    const layout = this.figure && this.graph._fullLayout;
    return layout?.xaxis && [layout.xaxis, layout.yaxis];
  }

  /** A pointer event's place, in pixels of the surface. */
  pixelOf(event) {
    const box = this.surface.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  contains(pixel) {
    return this.axes?.every(
      (axis, i) => pixel[i] >= axis._offset && pixel[i] <= axis._offset + axis._length,
    );
  }

  /** The data under a pixel, or under the nearest one `inset` inside the axes. */
  toData(pixel, inset = 0) {
    return this.axes.map((axis, i) =>
      axis.p2d(Math.max(inset, Math.min(axis._length - inset, pixel[i] - axis._offset))),
    );
  }

  toPixel(place) {
    return this.axes.map((axis, i) => axis._offset + axis.d2p(place[i]));
  }

  /** The last spot under the pointer. */
  spotAt(event) {
    const pixel = this.pixelOf(event);
    if (!this.figure?.spots.length || !this.axes) return null;
    const [x, y] = this.toData(pixel);
    const under = ({ corners }) =>
      corners.every(([x0, y0], i) => {
        const [x1, y1] = corners[(i + 1) % corners.length];
        return (x1 - x0) * (y - y0) >= (y1 - y0) * (x - x0);
      });
    const spot = this.figure.spots.findLast(under);
    // A row's name stands left of the axes, and can be clicked too.
    return spot && (spot.changes || this.contains(pixel)) ? spot : null;
  }

  highlight(key) {
    const spots =
      key !== null && this.axes ? this.figure.spots.filter((spot) => spot.key === key) : [];
    const outlines = spots.map(({ corners }) => corners.map((at) => this.toPixel(at)).join(" "));
    refresh(this.highlights, outlines, () =>
      outlines.map((points) => svg("polygon", { class: "highlight", points })),
    );
  }
}
