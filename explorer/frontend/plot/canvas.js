// Paints styled traces on a canvas as Plotly would draw them, in a tenth of the time.

import { SYMBOLS } from "./theme.js";

const shapes = new Map(Object.entries(SYMBOLS).map(([name, path]) => [name, new Path2D(path)]));
const FAR = 1e5; // pixels: a canvas draws nothing of a line that ends much further away
const MANY = 250;

function dashes({ dash, width }) {
  const unit = Math.max(width, 3);
  return (
    { dash: [3, 3], dot: [1, 1], dashdot: [3, 1, 1, 1] }[dash]?.map((length) => length * unit) ?? []
  );
}

function paintLine(context, { line, fill, fillcolor }, xs, ys) {
  context.beginPath();
  for (let i = 0; i < xs.length; i += 1) {
    if (Number.isNaN(xs[i])) continue;
    if (Number.isFinite(xs[i - 1])) context.lineTo(xs[i], ys[i]);
    else context.moveTo(xs[i], ys[i]);
    if (fill && !Number.isFinite(xs[i + 1])) context.closePath();
  }
  if (fill) {
    context.fillStyle = fillcolor;
    context.fill();
  }
  if (!line.width) return;
  Object.assign(context, { strokeStyle: line.color, lineWidth: line.width, miterLimit: 2 });
  context.setLineDash(dashes(line));
  context.stroke();
}

function paintShapes(context, { marker }, xs, ys) {
  const shape = shapes.get(marker.symbol) ?? shapes.get("circle");
  const ratio = devicePixelRatio;
  Object.assign(context, {
    fillStyle: marker.color,
    strokeStyle: marker.line.color,
    miterLimit: 4,
  });
  for (let i = 0; i < xs.length; i += 1) {
    const radius = (marker.size[i] ?? marker.size) / 2;
    if (Number.isNaN(xs[i]) || !(radius > 0)) continue;
    context.setTransform(ratio * radius, 0, 0, ratio * radius, ratio * xs[i], ratio * ys[i]);
    context.lineWidth = marker.line.width / radius;
    context.fill(shape);
    context.stroke(shape);
  }
}

/** Many markers of one size are copies of one image, which is a little softer and much quicker. */
function paintMarkers(context, trace, xs, ys) {
  const { size, line } = trace.marker;
  if (xs.length < MANY || typeof size !== "number") return paintShapes(context, trace, xs, ys);
  const pixels = Math.ceil(devicePixelRatio * (1.5 * size + 4 * line.width)) + 2;
  const [image, side] = [new OffscreenCanvas(pixels, pixels), pixels / devicePixelRatio];
  paintShapes(image.getContext("2d"), trace, [side / 2], [side / 2]);
  const bitmap = image.transferToImageBitmap();
  for (let i = 0; i < xs.length; i += 1) {
    context.drawImage(bitmap, xs[i] - side / 2, ys[i] - side / 2, side, side); // NaN draws nothing
  }
  bitmap.close();
}

function paintText(context, { text, textfont, textposition }, xs, ys, font) {
  const [vertical, horizontal] = textposition.split(" ");
  const { size, color } = textfont;
  const textAlign = { left: "right", right: "left" }[horizontal] ?? "center";
  Object.assign(context, { font: `${size}px ${font}`, fillStyle: color, textAlign });
  xs.forEach((x, i) => {
    if (Number.isNaN(x)) return;
    const lines = text[i].split("<br>");
    const height = size * (1 + 1.3 * (lines.length - 1));
    const top = ys[i] - height * ({ top: 1, bottom: 0 }[vertical] ?? 0.5);
    lines.forEach((line, row) => {
      const plain = line.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
      context.fillText(plain, x, top + size * (0.75 + 1.3 * row));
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
    const [xs, ys] = [new Float64Array(trace.x.length), new Float64Array(trace.x.length)];
    for (let i = 0; i < xs.length; i += 1) {
      const x = xToPixel(trace.x[i]);
      const y = yToPixel(trace.y[i]);
      xs[i] = Number.isFinite(x + y) ? near(x) : NaN;
      ys[i] = near(y);
    }
    context.save();
    if (trace.text) paintText(context, trace, xs, ys, font);
    else {
      context.beginPath();
      context.rect(...box);
      if (trace.cliponaxis !== false) context.clip();
      (trace.marker ? paintMarkers : paintLine)(context, trace, xs, ys);
    }
    context.restore();
  }
}
