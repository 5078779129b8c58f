// Stands in for the server in a handout: it answers the stage from pictures computed beforehand.

import { unfolded } from "./differences.js";

export class Replay {
  /** `tracks` holds the JSON text of each slider's pictures. */
  constructor(lesson, tracks) {
    this.lesson = lesson;
    this.tracks = tracks;
    this.path = lesson.steps.flatMap(({ beats }, step) => beats.map((_, beat) => ({ step, beat })));
    this.at = 0; // on the path
    this.detour = null; // the slider's position, if the reader has moved it
    this.present = false;
    this.applied = 0;
  }

  get place() {
    return this.path[this.at];
  }

  get beat() {
    return this.lesson.steps[this.place.step].beats[this.place.beat];
  }

  /** Only the track in use is unfolded. */
  get track() {
    const number = this.beat.track;
    if (this.inUse?.number !== number) {
      const track = JSON.parse(this.tracks[number]);
      this.inUse = { ...track, pictures: unfolded(track.differences), number };
    }
    return this.inUse;
  }

  positionOf(action) {
    const { slider } = this.track;
    const index = slider?.values.indexOf(action?.changes?.[slider.name]);
    return index >= 0 ? index : null;
  }

  act(action) {
    const { kind } = action;
    if (kind === "present") this.present = action.on;
    if (kind === "set") this.detour = this.positionOf(action) ?? this.detour;
    const to = {
      next: this.at + 1,
      previous: this.at - 1,
      return: this.at,
      go: this.path.findIndex(({ step, beat }) => step === action.step && beat === action.beat),
    }[kind];
    if (this.path[to]) [this.at, this.detour] = [to, null];
  }

  frame(onPath) {
    const { step, beat } = this.place;
    const { page, pageTitle, title, question, answer, beats } = this.lesson.steps[step];
    const place = {
      name: "",
      title,
      lesson: this.lesson.title,
      step: step + 1,
      steps: this.lesson.steps.length,
      beat,
      beats: beats.length,
      question,
      answer: beat === beats.length - 1 ? answer : "",
      ahead: this.beat.ahead,
      onPath,
    };
    const nothing = { views: [], tries: [], notices: [], editing: null, pinned: false };
    return {
      page,
      title: pageTitle,
      view: this.beat.view,
      question: this.beat.question,
      place,
      present: this.present,
      ...nothing,
    };
  }

  reply(request = { actions: [] }) {
    for (const action of request.actions.filter(({ number }) => number > this.applied)) {
      this.applied = action.number;
      this.act(action);
    }
    const { slider, pictures, differences, beats, number } = this.track;
    const meant = beats[this.beat.beat];
    const index = this.positionOf(request.preview) ?? this.detour ?? meant;
    return {
      client: request.client,
      acknowledged: request.number,
      applied: this.applied,
      frame: this.frame((this.detour ?? meant) === meant),
      key: `${number}:${index}`,
      picture: pictures[index],
      slider: slider && { ...slider, index, key: String(number) },
      steps: slider?.played ? { key: String(number), start: 0, differences } : undefined,
      exports: [],
      progress: 1,
    };
  }
}
