// A figure's axes and margins, as Plotly takes them.

function tickLength(axis) {
  if (axis.ticktext) return Math.max(...axis.ticktext.map((text) => text.length)) * 0.95;
  if (axis.tickformat) return axis.range[1] < 0.04 || axis.range[1] >= 1 ? 5 : 4.2;
  if (axis.type === "log") return 5;
  const [low, high] = axis.range;
  const step = 10 ** Math.floor(Math.log10((high - low) / 5));
  const decimals = step < 1 ? 1 - Math.log10(step) : 0;
  const whole = Math.max(1, Math.floor(Math.log10(Math.max(-low, high))) + 1);
  return Math.min(whole + decimals + (low < -step ? 1 : 0), 8);
}

/** Margins are worked out here: Plotly's automatic ones measure text, which is slow and jumps. */
export function styledLayout({ xaxis, yaxis }, theme, width, height) {
  const size = 14 * theme.scale;
  const axis = (own, length) => ({
    type: "linear",
    gridcolor: theme.color("@faint/0.55"),
    linecolor: theme.color("@muted"),
    showline: true,
    zeroline: false,
    showgrid: !own.ticktext || own.type === "log",
    nticks: Math.max(4, Math.min(8, Math.round(length / size / 3.2))),
    tickangle: 0,
    exponentformat: "power",
    minexponent: 4,
    ticklabelstandoff: 3,
    ...own,
    range: [...own.range],
    title: { text: own.title.text, standoff: 0.35 * size, font: { size: 1.07 * size } },
  });
  const titled = (own) => (own.title.text ? 1.6 * size : 0);
  const lines = Math.max(1, ...(xaxis.ticktext ?? []).map((text) => text.split("<br>").length));
  return {
    width,
    height,
    margin: {
      l: yaxis.visible ? titled(yaxis) + (0.53 * tickLength(yaxis) + 0.8) * size : 4,
      r: xaxis.visible ? 1.3 * size : 4,
      t: 0.6 * size,
      b: xaxis.visible ? titled(xaxis) + (0.7 + 1.3 * lines) * size : 4,
    },
    font: { family: theme.font, size, color: theme.color("@ink") },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
    xaxis: axis(xaxis, width * 0.75),
    yaxis: axis(yaxis, height * 1.2),
  };
}
