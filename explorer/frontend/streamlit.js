// Joins the stage to Streamlit. A single stage outlives reruns and changes of page.

import { load } from "./browser.js";
import { keepHistoryTrue } from "./history.js";
import { storedLesson } from "./own_lessons.js";
import { receiveExport, shareMenu } from "./share.js";
import { followSidebar } from "./sidebar.js";
import { Socket } from "./socket.js";
import { Stage } from "./stage.js";

await Promise.all([load("stage.css"), load("plotly.min.js")]);

const REST = 150; // ms of quiet before Streamlit's page is brought up to date
const RETRY = 2500;

let renderings = 0;
let home = null;
let trigger = null; // null while no page of Streamlit's holds the stage
let leaving = null;
let mirrored = true;
let resting = null;

/** The link is written here: once, when a gesture has ended. */
function mirrorSoon(delay = REST) {
  clearTimeout(resting);
  if (mirrored || !trigger) return;
  resting = setTimeout(() => {
    const busy = stage.channel.actions.length || stage.isHeld || stage.slider.held !== null;
    if (!busy) trigger("rest", Date.now());
    mirrorSoon(busy ? REST : RETRY);
  }, delay);
}

/** While presenting, the stage stands above Streamlit's page, and a change of page cannot blink it. */
function settle(present) {
  const parent = present ? document.body : home;
  if (stage.root.parentElement !== parent) parent.append(stage.root);
  document.body.classList.toggle("presenting", present);
  if (!present) document.body.classList.remove("with-controls");
}

const offered = new Set();

let lastLink = null;

function onReply({ frame, export: exported, mirrored: upToDate }) {
  if (trigger || frame.present) settle(frame.present);
  // Replies that only carry slow work must not put the link off.
  const link = `${frame.page}?${frame.link}`;
  const changed = upToDate !== mirrored || link !== lastLink;
  [mirrored, lastLink] = [upToDate, link];
  if (changed) mirrorSoon();
  if (exported) receiveExport(stage, exported);
  // After a reload or a restart, the server has forgotten a lesson of the visitor's own.
  const name = frame.wantedLesson;
  const lesson = name && !offered.has(name) && storedLesson(name);
  if (lesson) stage.channel.act({ kind: "lesson", name, lesson });
  if (name) offered.add(name);
  else offered.clear();
}

const stage = new Stage({ extras: (own) => [shareMenu(own)], onReply });
const socket = new Socket(stage.channel);
let sliders = {};
followSidebar(stage, () => sliders);
keepHistoryTrue(stage);
// For the browser's console, the tests and the benchmarks.
Object.assign(window, { stage, stageSocket: socket, stageIsMirrored: () => mirrored });

function themeOf(element) {
  const [red, green, blue] = getComputedStyle(element)
    .color.match(/[\d.]+/g)
    .map(Number);
  return red + green + blue > 384 ? "dark" : "light";
}

export default function render({ data, parentElement, setTriggerValue }) {
  const rendering = ++renderings;
  clearTimeout(leaving);
  home = parentElement;
  trigger = setTriggerValue;
  sliders = data.sliders;
  if (stage.frame) settle(stage.frame.present);
  stage.setTheme(themeOf(parentElement));
  stage.paintSoon();
  socket.open(data.token);
  mirrorSoon();
  return () => {
    if (rendering !== renderings) return; // Streamlit may clean one up after starting the next
    trigger = null;
    clearTimeout(resting);
    // If no stage follows, the visitor has gone to a page without one.
    leaving = setTimeout(() => settle(false), 3000);
  };
}
