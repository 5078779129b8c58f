// The home page's cards. Their pictures are the pages' own figures, without the axes.

import { paintTraces } from "./canvas.js";
import { button, html, refresh } from "./dom.js";

const [WIDTH, HEIGHT] = [480, 280];

function scaler({ range: [low, high], type }, from, to) {
  return (value) =>
    from + (((type === "log" ? Math.log10(value) : value) - low) / (high - low)) * (to - from);
}

function sketch({ data, layout }, look) {
  const canvas = html("canvas");
  const [width, height] = [WIDTH * look.scale, HEIGHT * look.scale];
  const traces = data.filter((trace) => !trace.text).map((trace) => look.dress(trace));
  const [across, up] = [scaler(layout.xaxis, 0, width), scaler(layout.yaxis, height, 0)];
  paintTraces(canvas, traces, { width, height, across, up, box: [0, 0, width, height] });
  return canvas;
}

export function paintCards(node, cards, stage) {
  refresh(
    node,
    cards.map((card) => card.page),
    () =>
      cards.map(({ page, title }) =>
        button(
          [html("div"), html("b", {}, title), html("span")],
          () => stage.act({ kind: "open", page }),
          { class: "card" },
        ),
      ),
  );
  cards.forEach(({ figure, question }, index) => {
    const { firstChild, lastChild } = node.children[index];
    refresh(
      firstChild,
      [Boolean(figure), stage.look.key],
      () => figure && sketch(figure, stage.look),
    );
    refresh(lastChild, question, () => question);
  });
}
