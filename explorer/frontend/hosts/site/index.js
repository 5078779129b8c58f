// Joins the stage to the static site: its menu, its address bar, and the engine in a worker.

import { html } from "../../common/dom.js";
import { showLessons } from "../../lessons/page.js";
import { Panes } from "../../panes/panes.js";
import { shareMenu } from "../../stage/share.js";
import { Stage } from "../../stage/stage.js";
import { Address } from "../address.js";
import { download } from "./download.js";
import { Engine } from "./engine.js";
import { Loading } from "./loading.js";
import { Menu } from "./menu.js";
import { Recordings } from "./recordings.js";
import { tablesPage } from "./tables.js";
import { Transport } from "./transport.js";

const QUIET = 150; // ms before the address is brought up to date
const address = new Address(SITE.home);
const { embedded } = address;
const frame = html("div", { class: "stage-frame" });
const lessons = html("div");
const tables = tablesPage(SITE.tables, (page, link) => stage.act({ kind: "open", page, link }));
const other = html("div", { class: "other" }); // for a page with no stage
let arrival = null; // the action that follows the address, until it is answered
let timer = null;
let fontsRequested = false;

const loadRecording = async (chunks) => new Response(await download(chunks)).json();
const transport = new Transport({
  recordings: new Recordings(SITE.pictures, loadRecording),
  // A retry starts afresh, in case what was kept is at fault.
  startEngine: (onProgress) =>
    new Engine(onProgress, { reads: !transport.error, writes: !embedded }),
  resume: () => stage.resume(),
  onChange,
});
const stage = new Stage(frame, (request) => transport.request(request), {
  ownsPage: true,
  extras: (own) => [shareMenu(own, SITE.home)],
  embeddedFrom: embedded ? SITE.home : null,
  onReply,
});
stage.glossary.all = SITE.glossary;
stage.search.pages = SITE.contents.pages;
const menu = new Menu(SITE.menu, (page) => stage.act({ kind: "visit", page }));
const hasPane = (title) => transport.isReady || transport.recordings.hasPane(title);
const panes = embedded ? null : new Panes(stage, hasPane);
const loading = new Loading(frame, {
  title: SITE.menu.find(({ page }) => page === address.page)?.title,
  start: () => transport.start(),
});

/** An embed loads the engine only once it is used. */
function onChange() {
  const { waiting, engine, error } = transport;
  const used = waiting && stage.status && !waiting.idle;
  if (!engine && !error && waiting && (!embedded || used)) return transport.start();
  if (error) console.warn(error);
  if (transport.isReady && !embedded) keepForOffline();
  // The engine loads the page now, and not at the first touch.
  if (transport.isReady && !transport.used && !stage.connection.busy) {
    stage.connection.preview(stage.connection.gesture);
  }
  loading.paint(transport, Boolean(stage.status) || !other.hidden);
}

let registered = false;

/** Browsers allow this only on https and on the visitor's own computer, and not in a sandbox. */
async function keepForOffline() {
  if (registered) return;
  registered = true;
  try {
    await navigator.serviceWorker.register(`${SITE.home}offline.js`, { updateViaCache: "none" });
  } catch {}
}

/** Its files are then on this computer, so the engine takes no bandwidth from the first picture. */
function isKeptForOffline() {
  try {
    return Boolean(navigator.serviceWorker.controller);
  } catch {
    return false;
  }
}

function showPage(page) {
  const own = { data: tables, lessons }[page];
  menu.show(page);
  frame.hidden = Boolean(own);
  other.hidden = !own;
  if (panes) panes.root.hidden = Boolean(own) || !stage.status;
  if (own?.isConnected) return;
  other.replaceChildren(own ?? "");
  if (own === lessons) showLessons(lessons, stage);
}

/** The address is written when a gesture has ended, so that Back undoes it whole. */
function catchUpSoon(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (stage.isBetweenPictures) catchUpSoon(QUIET);
    else if (address.isBehind(stage.status) && address.write(stage.status)) scrollTo(0, 0);
  }, delay);
}

function onReply({ status }, request) {
  if (arrival && request.actions.includes(arrival)) {
    address.accept(
      request.actions.findLast(({ task }) => task !== "list") === arrival ? status : {},
    );
    arrival = null;
  }
  const visited = request.actions.some(({ kind }) => kind === "visit");
  if (request.actions.length) {
    showPage(status.away || status.page);
    catchUpSoon(visited ? 0 : QUIET);
  }
  if (visited && !status.away) stage.focus();
  if (request.first) begin();
}

function arrive() {
  arrival = address.open();
  stage.act(arrival);
}

/** Starts the fonts and the engine, after the first picture. */
function begin() {
  setTimeout(() => {
    if (!fontsRequested) loadFonts().catch(() => {}); // the system's fonts will do
    fontsRequested = true;
    if (!embedded && !transport.error) transport.start();
    onChange();
  });
}

async function loadFonts() {
  for (const [family, chunks] of Object.entries(SITE.fonts).reverse()) {
    const font = new FontFace(family, await (await download(chunks)).arrayBuffer(), {
      weight: "200 900",
    });
    document.fonts.add(await font.load());
    stage.fontsChanged();
  }
}

document.body.classList.toggle("embedded", embedded);
document.body.replaceChildren(
  ...(embedded ? [] : [menu.root]),
  html("main", {}, frame, other, panes?.root),
  loading.root,
);
frame.addEventListener("painted", () => {
  document.body.classList.toggle("presenting", stage.status.present);
  document.body.classList.toggle("with-menu", stage.status.present && stage.layout.showsSettings);
});
if (embedded) frame.addEventListener("click", () => transport.start());
addEventListener("popstate", arrive);
address.tidy();
arrive();
showPage(address.page);
if (!embedded && isKeptForOffline()) transport.start();

// For the browser's console, the tests and the benchmarks.
window.explorer = {
  stage,
  transport,
  get settled() {
    return stage.settled && !address.isBehind(stage.status) && !panes?.isBehind;
  },
};
