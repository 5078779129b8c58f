// The Share menu: the link, the figures, and what the server saves as text.

import { saveText, saveUrl } from "../common/browser.js";
import { button, html, menu } from "../common/dom.js";
import { addToLesson } from "../lessons/add_step.js";
import { styledLayout } from "../plot/axes.js";
import { Theme } from "../plot/theme.js";
import { copyLink, embedCode, sharedHome, sharedLink, showLink } from "./links.js";

const SLIDE = { width: 1920, height: 1080 };
const FILES = {
  data: "data.csv",
  curve: "curve.csv",
  script: "script.py",
  notebook: "notebook.ipynb",
};

const fileName = (stage, ending) => `${stage.status.page.replaceAll("-", "_")}_${ending}`;

/** Plotly reads a little HTML in a legend and a title, and users' names must stay text. */
function literal(text) {
  return html("span", {}, text).innerHTML;
}

/** In lines that fit across a slide. */
const wrapped = (text) => text.match(/\S.{0,129}(?=\s|$)|\S{130}/g);

async function saveFigure(stage, plot, name, format) {
  const theme = new Theme(stage.root, false, 2.3);
  theme.font = "Arial, Helvetica, sans-serif"; // a saved figure cannot load the page's own font
  const layout = {
    ...styledLayout(plot.figure.layout, theme, SLIDE.width, SLIDE.height),
    paper_bgcolor: theme.color("@paper"),
    showlegend: true,
    legend: {
      orientation: "h",
      x: 0,
      y: 1.01,
      yanchor: "bottom",
      traceorder: "normal",
      itemwidth: 60,
      title: { text: literal(plot.figure.title), side: "top" },
    },
  };
  layout.margin.t = plot.figure.title ? 165 : 110;
  layout.margin.r += 20;
  const notes = [plot.figure.note, stage.picture.credit].filter(Boolean).flatMap(wrapped);
  layout.annotations = [
    {
      text: notes.map(literal).join("<br>"),
      xref: "paper",
      yref: "paper",
      xanchor: "left",
      yanchor: "top",
      x: 0,
      y: 0,
      xshift: 20 - layout.margin.l,
      yshift: -layout.margin.b,
      align: "left",
      showarrow: false,
      font: { size: 28 },
    },
  ].filter(({ text }) => text);
  layout.margin.b += 38 * notes.length + 12 * layout.annotations.length;
  const data = plot.figure.data.map((trace) => ({
    ...theme.styled(trace),
    name: literal(trace.name),
    showlegend: Boolean(trace.name),
  }));
  saveUrl(
    fileName(stage, `${name}.${format}`),
    await Plotly.toImage({ data, layout }, { format, ...SLIDE }),
  );
}

async function exported(stage, action) {
  const { text, error, unfinished } = (await stage.act({ kind: "export", ...action })) ?? {};
  if (unfinished) return exported(stage, action);
  if (error) stage.notify(error);
  return text;
}

async function showCode(stage, home) {
  const link = sharedLink(stage.status, home);
  const picture = await exported(stage, { what: "qr", link });
  if (picture) showLink(stage, home, link, picture);
}

async function saveExport(stage, what) {
  const text = await exported(stage, { what });
  if (text) saveText(fileName(stage, FILES[what]), text);
}

/** `home` is the address of the host's first page. Without one there are no links to offer. */
export function shareMenu(stage, home) {
  /** A slider may be playing, or not yet confirmed. What is shared is the picture on the screen. */
  const item = (label, share) =>
    button(label, async () => {
      if (stage.slider.held !== null) await stage.act({ kind: "wait" });
      share(stage);
    });
  const exporter = (what, label) =>
    stage.exports.includes(what) && item(label, () => saveExport(stage, what));
  const figures = (plot, label, name) =>
    ["svg", "png"].map(
      (format) =>
        plot.figure &&
        item(`${label} as ${format.toUpperCase()}`, () => saveFigure(stage, plot, name, format)),
    );
  const links = () => [
    item("Copy the link", () => copyLink(stage, home, sharedLink(stage.status, home), "link")),
    item("Link as a QR code", () => showCode(stage, home)),
    item("Copy embed code", () => copyLink(stage, home, embedCode(stage.status, home), "code")),
  ];
  const items = () => {
    stage.slider.release();
    return [
      ...(sharedHome(stage.status, home) ? links() : []),
      ...figures(stage.main, "Main plot", "plot"),
      ...figures(stage.side, "Side plot", "side"),
      exporter("data", "Data and predictions as CSV"),
      exporter("curve", "Curve's numbers as CSV"),
      exporter("script", "Python script"),
      exporter("notebook", "Notebook"),
      home && item("Add to lesson", addToLesson),
    ];
  };
  return menu("Share", {}, items, stage.signal);
}
