// Answers the stage from the replies that were worked out at build time, for as long as it can.

const PRESENT = /(?:^|&)present=true(?=&|$)/;

/** The same for any order of the parameters, and any way of escaping them. */
function normalised(link) {
  const [, page, rest] = link.match(/^([^?]*)\??(.*)$/s);
  const query = new URLSearchParams(rest);
  query.sort();
  return `${page}?${query}`;
}

export class Recordings {
  /** `load(entry)` resolves to the recording of an entry of `index`, whose keys are links. */
  constructor(index, load) {
    this.index = new Map(Object.entries(index).map(([link, entry]) => [normalised(link), entry]));
    this.load = load;
    this.now = { untouched: true }; // no data has been chosen that would come along to another page
  }

  async at(link, { untouched, present }) {
    const entry = link && this.index.get(normalised(link));
    const recording = entry && (await this.load(entry).catch(() => null));
    return recording && { recording, present, untouched: untouched && recording.isDefault };
  }

  hasPane(title, { recording } = this.now) {
    return ["", recording?.pane.title].includes(title);
  }

  /** Where an action leads, if that is recorded. */
  async after(now, { kind, page, link, unlinked, changes, on, title }) {
    if (kind === "open") {
      if (Object.keys(unlinked ?? {}).length) return null;
      const present = PRESENT.test(link);
      return this.at(`${page}?${link.replace(PRESENT, "")}`, { ...now, present });
    }
    if (!now.recording) return null;
    const { moves } = now.recording;
    if (kind === "present") return { ...now, present: on };
    if (kind === "wait" || (kind === "pane" && this.hasPane(title, now))) return now;
    if (kind === "visit") return now.untouched && this.at(`${page}?`, now);
    return this.at(moves[kind === "set" ? new URLSearchParams(changes) : kind], now);
  }

  /** The reply, or null if it takes the engine. */
  async answer({ actions, preview, lesson, idle }) {
    if (preview || lesson || idle) return null;
    let { now } = this;
    const results = [];
    for (const action of actions) {
      now = await this.after(now, action);
      if (!now) return null;
      results.push(action.kind === "pane" ? now.recording.pane : null);
    }
    if (!now.recording) return null;
    this.now = now;
    const { reply } = now.recording;
    const link = [reply.status.link, now.present && "present=true"].filter(Boolean).join("&");
    return { ...reply, results, status: { ...reply.status, link, present: now.present } };
  }
}
