// Turns a scene's named colours and nominal sizes into those of the theme and screen in use.

import { bytesOf } from "../common/browser.js";
import { svg } from "../common/dom.js";

const NOMINAL_FONT = 15.5;

export class Theme {
  /** The palette is the stage's CSS variables, so it is written down once. */
  constructor(root, heavy, scale = null) {
    const style = getComputedStyle(root);
    this.style = style;
    this.colors = new Map();
    this.font = style.fontFamily;
    this.scale = scale ?? parseFloat(style.fontSize) / NOMINAL_FONT;
    this.weight = this.scale * (heavy ? 1.15 : 1);
    this.tint = heavy ? 1.6 : 1; // pale regions vanish on a washed-out projector
    this.key = `${root.dataset.theme} ${this.scale} ${heavy}`;
  }

  /** "@name" or "@name/opacity" as a CSS colour. */
  color(token) {
    if (!this.colors.has(token)) {
      const [name, opacity = 1] = token.slice(1).split("/");
      const hex = this.style.getPropertyValue(`--${name}`).trim();
      const [r, g, b] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
      const alpha = opacity <= 0.25 ? opacity * this.tint : opacity;
      this.colors.set(token, `rgba(${r},${g},${b},${alpha})`);
    }
    return this.colors.get(token);
  }

  /** A trace as Plotly takes it. */
  styled(part, parent = "") {
    const styled = {};
    for (const [key, raw] of Object.entries(part)) {
      let value = raw?.bdata === undefined ? raw : unpack(raw);
      if (key.endsWith("color")) value = this.color(value);
      else if (key === "size" || key === "width") {
        const factor = parent === "textfont" ? this.scale : this.weight;
        value = typeof value === "number" ? value * factor : value.map((size) => size * factor);
      } else if (value?.constructor === Object) value = this.styled(value, key);
      styled[key] = value;
    }
    if (styled.mode === "lines") styled.line.simplify = false; // as on the canvas
    return styled;
  }
}

function unpack({ dtype, bdata }) {
  const packed = new (dtype === "f4" ? Float32Array : Float64Array)(bytesOf(bdata).buffer);
  const values = new Array(packed.length);
  for (let i = 0; i < packed.length; i += 1) values[i] = packed[i]; // Array.from is far slower
  return values;
}

// Plotly's symbols at a radius of 1.
export const SYMBOLS = {
  circle: "M1 0A1 1 0 1 1-1 0A1 1 0 1 1 1 0Z",
  diamond: "M1.3 0 0 1.3-1.3 0 0-1.3Z",
  square: "M1 1H-1V-1H1Z",
  "triangle-up": "M-1.155 .5H1.155L0-1Z",
  "triangle-down": "M-1.155-.5H1.155L0 1Z",
  star: "M.315-.433H1.331L.508 .165 .823 1.133 0 .535-.823 1.133-.508 .165-1.331-.433H-.315L0-1.4Z",
  cross: "M1.2 .4H.4V1.2H-.4V.4H-1.2V-.4H-.4V-1.2H.4V-.4H1.2Z",
  x: "M0 .57l.57 .57 .57-.57-.57-.57 .57-.57-.57-.57-.57 .57-.57-.57-.57 .57 .57 .57-.57 .57 .57 .57Z",
};

/** One marker of a styled trace, outside Plotly. */
export function markerShape({ symbol, color, line }, x, y, radius) {
  return svg("path", {
    d: SYMBOLS[symbol] ?? SYMBOLS.circle,
    transform: `translate(${x} ${y}) scale(${radius})`,
    fill: color,
    stroke: line?.color,
    "stroke-width": Math.min(line?.width ?? 0, radius / 3) / radius,
  });
}

const DASHES = { dash: "6 4", dot: "2.5 2.5", dashdot: "7 2 2 2" };

/** The sample of a styled trace that stands in a legend. */
export function swatch(trace) {
  const width = trace.marker ? 14 : 22;
  let shape;
  if (trace.marker) shape = markerShape(trace.marker, 7, 7, 5);
  else if (trace.fill) shape = svg("path", { d: "M1 2h20v10H1z", fill: trace.fillcolor });
  else {
    const { color, dash, width: weight } = trace.line;
    shape = svg("path", {
      d: "M0 7h22",
      stroke: color,
      "stroke-width": Math.min(weight, 4),
      "stroke-dasharray": DASHES[dash],
    });
  }
  const size = `width:${width / 14}em;height:1em`;
  return svg("svg", { viewBox: `0 0 ${width} 14`, style: size, "aria-hidden": "true" }, shape);
}
