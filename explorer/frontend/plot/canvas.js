// Paints styled traces on a canvas as Plotly would draw them, in a tenth of the time.

import { SYMBOLS } from "./theme.js";

const shapes = new Map(Object.entries(SYMBOLS).map(([name, path]) => [name, new Path2D(path)]));
const FAR = 1e5; // pixels: a canvas draws nothing of a line that ends much further away

function dashes({ dash, width }) {
  const unit = Math.max(width, 3);
  return (
    { dash: [3, 3], dot: [1, 1], dashdot: [3, 1, 1, 1] }[dash]?.map((length) => length * unit) ?? []
  );
}

function paintLine(context, { line, fill, fillcolor }, places) {
  const path = new Path2D();
  places.forEach((place, i) => {
    if (!place) return;
    if (places[i - 1]) path.lineTo(...place);
    else path.moveTo(...place);
    if (fill && !places[i + 1]) path.closePath();
  });
  if (fill) {
    context.fillStyle = fillcolor;
    context.fill(path);
  }
  if (!line.width) return;
  Object.assign(context, { strokeStyle: line.color, lineWidth: line.width, miterLimit: 2 });
  context.setLineDash(dashes(line));
  context.stroke(path);
  context.setLineDash([]);
}

function paintMarkers(context, { marker }, places) {
  const shape = shapes.get(marker.symbol) ?? shapes.get("circle");
  const base = context.getTransform();
  Object.assign(context, {
    fillStyle: marker.color,
    strokeStyle: marker.line.color,
    miterLimit: 4,
  });
  places.forEach((place, i) => {
    const radius = (marker.size[i] ?? marker.size) / 2;
    if (!place || !(radius > 0)) return;
    context.transform(radius, 0, 0, radius, ...place);
    context.lineWidth = marker.line.width / radius;
    context.fill(shape);
    context.stroke(shape);
    context.setTransform(base);
  });
}

function paintText(context, { text, textfont, textposition }, places, font) {
  const [vertical, horizontal] = textposition.split(" ");
  const { size, color } = textfont;
  const textAlign = { left: "right", right: "left" }[horizontal] ?? "center";
  Object.assign(context, { font: `${size}px ${font}`, fillStyle: color, textAlign });
  places.forEach((place, i) => {
    if (!place) return;
    const lines = text[i].split("<br>");
    const height = size * (1 + 1.3 * (lines.length - 1));
    const top = place[1] - height * ({ top: 1, bottom: 0 }[vertical] ?? 0.5);
    lines.forEach((line, row) => {
      const plain = line.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
      context.fillText(plain, place[0], top + size * (0.75 + 1.3 * row));
    });
  });
}

/** `xToPixel` and `yToPixel` turn data into pixels. `box` is the axes' [left, top, width, height]. */
export function paintTraces(canvas, traces, { width, height, xToPixel, yToPixel, box, font }) {
  const size = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width + 1, height + 1);
  const near = (pixel) => Math.max(-FAR, Math.min(FAR, pixel));
  for (const trace of traces) {
    const places = trace.x.map((x, i) => {
      const place = [xToPixel(x), yToPixel(trace.y[i])];
      return Number.isFinite(place[0] + place[1]) && place.map(near);
    });
    context.save();
    if (trace.text) paintText(context, trace, places, font);
    else {
      context.beginPath();
      context.rect(...box);
      if (trace.cliponaxis !== false) context.clip();
      (trace.marker ? paintMarkers : paintLine)(context, trace, places);
    }
    context.restore();
  }
}
