// Joins the stage to Streamlit. One stage outlives its reruns and changes of page.

import { load, themeOf } from "../common/browser.js";
import { html } from "../common/dom.js";
import { shareMenu } from "../stage/share.js";
import { Address } from "./address.js";
import { Socket, tabStorage } from "./socket.js";

const QUIET = 150; // ms before the address and Streamlit's tabs are brought up to date
const RETRY = 1000;
const LAST_PICTURE = "ml-explorer.picture";

const socket = new Socket(); // first, so that it opens while Plotly loads
const { mount } = await import("../stage/index.js");

const home = new URL("../../../", import.meta.url).href;
const address = new Address(home);
const frame = html("div", { class: "stage-frame" });
const lessons = html("div");
let streamlit = null; // its latest rendering: { data, parentElement, setStateValue }
let arrival = null; // the action that follows the address, until it is answered
let done = ""; // the id of the last action of Streamlit's that has been answered
let taken = "";
let connections = 0; // after each, the session may be a new one, and Streamlit must run again
let timer = null;

const stage = mount(frame, (request) => socket.request(request), {
  ownsPage: true,
  extras: (own) => [shareMenu(own, home)],
  embeddedFrom: address.embedded ? home : null,
  onReply,
});
stage.glossary.listen(document); // Streamlit draws the explanation
socket.onDrop = () => stage.connection.retry();

// Streamlit's dialog about a lost connection is hidden while presenting, but would take the clicks.
frame.addEventListener("painted", () =>
  frame.toggleAttribute("data-react-aria-top-layer", stage.connection.lost),
);
frame.addEventListener("painted", () =>
  document.body.classList.toggle("with-menu", stage.status.present && stage.layout.showsSettings),
);

/** What Streamlit needs in order to draw its part. A change makes it run again. */
function report() {
  const { page, link, view, editing } = stage.status;
  const picture = streamlit.data.followsLink ? `${link} ${stage.key}` : [view, Boolean(editing)];
  return { tab: socket.token, page, picture: String(picture), done, connections };
}

function streamlitIsBehind() {
  if (address.embedded) return false; // nothing of Streamlit's shows
  const known = streamlit.data.report;
  return Object.entries(report()).some(([name, value]) => known?.[name] !== value);
}

/** The address is written when a gesture has ended, so that Back undoes it whole. */
function catchUp() {
  clearTimeout(timer);
  timer = null;
  const { status } = stage;
  if (!status) return;
  if (stage.isBetweenPictures) return catchUpSoon();
  // Streamlit follows Back and Forward, and so follows a change of page that is announced as one.
  if (!address.moved && address.isBehind(status) && address.write(status)) {
    dispatchEvent(new PopStateEvent("popstate"));
  } else if (streamlitIsBehind() && streamlit.data.page === address.page) {
    streamlit.setStateValue("report", { ...report(), time: String(Date.now()) });
  }
  if (streamlitIsBehind()) catchUpSoon(RETRY);
}

function catchUpSoon(delay = QUIET) {
  clearTimeout(timer);
  timer = setTimeout(catchUp, delay);
}

function onReply({ status }, request) {
  if (request.first) connections += 1;
  if (arrival && request.actions.includes(arrival)) {
    if (arrival.kind === "visit") address.write(status, true);
    else if (request.actions.at(-1) === arrival) address.accept(status);
    if (arrival.kind === "visit" && !status.away) stage.focus();
    arrival = null;
  }
  tabStorage()[LAST_PICTURE] = JSON.stringify({ page: status.page, link: status.link });
  attach(status);
  if (request.actions.length) catchUpSoon(status.away || request.first ? 0 : QUIET);
}

/** While presenting or embedded, the stage stands above Streamlit's page. */
function attach({ present, away }) {
  const presenting = (present || address.embedded) && !away;
  const parent = presenting ? document.body : streamlit.parentElement;
  if (frame.parentElement !== parent) {
    const focused = frame.contains(document.activeElement);
    parent.prepend(frame);
    if (focused) stage.focus();
  }
  frame.hidden = Boolean(away);
  frame.classList.toggle("embedded", address.embedded);
  document.body.classList.toggle("presenting", presenting);
  if (away !== "lessons") lessons.remove();
  else if (!lessons.isConnected) {
    streamlit.parentElement.append(lessons);
    Promise.all([import("../lessons/page.js"), load("lessons/lessons.css")]).then(
      ([{ showLessons }]) => showLessons(lessons, stage),
    );
  }
}

function arrive(action) {
  arrival = action;
  stage.act(action);
}

function start(page) {
  // Your data and Lessons have no link of their own, and the last picture stays behind them.
  const last = ["data", "lessons"].includes(page) && tabStorage()[LAST_PICTURE];
  if (last) stage.act({ kind: "open", ...JSON.parse(last) });
  arrive(address.open());
  addEventListener("popstate", (event) => event.isTrusted && arrive(address.open()));
}

export default function render(rendering) {
  const data = JSON.parse(rendering.data);
  const first = !streamlit;
  streamlit = { ...rendering, data };
  stage.setTheme(themeOf(rendering.parentElement));
  if (first) start(data.page);
  else if (address.moved) arrive({ ...address.open(), kind: "visit" });
  attach(stage.status ?? { away: ["data", "lessons"].includes(data.page) && "data" });
  if (data.outbox && data.outbox.id !== taken) {
    const { id, action } = data.outbox;
    taken = id;
    stage.act(action).then(() => (done = id));
  }
  catchUpSoon();
}

// For the browser's console, the tests and the benchmarks.
window.explorer = {
  stage,
  socket,
  get settled() {
    const behind = () => address.isBehind(stage.status) || streamlitIsBehind();
    return stage.settled && !address.moved && !behind() && streamlit.data.page === address.page;
  },
};
