// The formula under the plots. It shrinks to fit, or takes more lines where there is room below.

import { html, refresh, trusted } from "../common/dom.js";

const MIN_ON_ONE_LINE = 0.85; // of its full size
const isSign = (node, signs) =>
  node.localName === "mo" && !node.hasAttribute("form") && signs.includes(node.textContent);

/** What a new line may start with, the best first: a wide gap, a relation, a term of a sum. */
const BREAKS = [
  (node) => node.localName === "mspace" && parseFloat(node.getAttribute("width")) >= 1,
  (node) => isSign(node, ["=", "≈", "≤", "≥", "<", ">", "←"]),
  (node) => isSign(node, ["+", "−"]),
];

/** Runs of nodes, divided only outside brackets. */
function divided(nodes, isBreak) {
  const runs = [];
  let depth = 0;
  for (const node of nodes) {
    if (!runs.length || (depth <= 0 && isBreak(node))) runs.push([]);
    runs.at(-1).push(node);
    const bare = node.localName.startsWith("msu") ? node.firstChild : node;
    if (bare.localName !== "mo") continue;
    depth += Number("([{".includes(bare.textContent)) - Number(")]}".includes(bare.textContent));
  }
  return runs;
}

/** Chromium never breaks MathML, so each piece is a formula of its own, in boxes that wrap. */
function breakable(nodes, math, [isBreak, ...worse] = BREAKS) {
  if (isBreak) {
    const pieces = divided(nodes, isBreak).map((run) => breakable(run, math, worse));
    return html("span", {}, pieces);
  }
  if (BREAKS[0](nodes[0])) nodes.shift();
  else if (BREAKS[2](nodes[0])) nodes[0].setAttribute("form", "infix");
  const piece = math.cloneNode();
  piece.append(...nodes);
  return piece;
}

export function paintFormula(node, formula, theme, mayWrap) {
  const state = [formula, theme.key, node.clientWidth, mayWrap];
  if (!refresh(node, state, () => trusted("span", formula))) return;
  const line = node.firstChild;
  const math = line.firstChild;
  if (mayWrap && MIN_ON_ONE_LINE * line.offsetWidth > node.clientWidth) {
    line.replaceChildren(breakable([...math.firstChild.children], math));
    line.className = "wrapped";
  }
  // Indices have a least size, so one pass may not be enough.
  for (let pass = 0, size = 1; pass < 3 && line.offsetWidth > node.clientWidth; pass++) {
    size = Math.max(0.6, (0.99 * size * node.clientWidth) / line.offsetWidth);
    line.style.fontSize = `${size}em`;
  }
}
