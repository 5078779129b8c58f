// A handout's transport: it answers the stage from pictures computed beforehand.

import { applyDifferences, patched } from "../common/differences.js";

export class Replay {
  /** `tracks` holds the JSON text of each slider's pictures. */
  constructor(lesson, tracks) {
    this.lesson = lesson;
    this.tracks = tracks;
    this.path = lesson.steps.flatMap(({ slides }, step) =>
      slides.map((_, slide) => ({ step, slide })),
    );
    this.at = 0; // on the path
    this.detour = null; // the slider's position, if the reader has moved it
    this.present = false;
  }

  get position() {
    return this.path[this.at];
  }

  get slide() {
    return this.lesson.steps[this.position.step].slides[this.position.slide];
  }

  /** Only the track in use is unpacked. */
  get track() {
    const number = this.slide.track;
    if (this.inUse?.number !== number) {
      const track = JSON.parse(this.tracks[number]);
      this.inUse = { ...track, pictures: applyDifferences(track.differences), number };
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
      go: this.path.findIndex(({ step, slide }) => step === action.step && slide === action.slide),
    }[kind];
    if (this.path[to]) this.go(to);
  }

  /** The slider's value at one of its positions, by default the slide's own. */
  valueAt(index = this.track.slides[this.slide.slide]) {
    return this.track.slider?.values[index];
  }

  /** What the slide hides at a position, if its words stand there. */
  changeAt(index) {
    return this.track.changes[this.slide.slide][index];
  }

  /** The reader's own attempt stays through a step, unless the step moves the slider. */
  go(to) {
    const attempt = this.changeAt(this.detour) && this.valueAt(this.detour);
    const [step, meant] = [this.position.step, this.valueAt()];
    [this.at, this.detour] = [to, null];
    if (!attempt || step !== this.position.step || meant !== this.valueAt()) return;
    const index = this.track.slider.values.indexOf(attempt);
    if (this.changeAt(index)) this.detour = index;
  }

  status() {
    const { step, slide } = this.position;
    const { page, pageTitle, title, question, answer, asks, slides } = this.lesson.steps[step];
    const position = {
      name: "",
      title,
      lesson: this.lesson.title,
      step: step + 1,
      steps: this.lesson.steps.length,
      slide,
      slides: slides.length,
      question,
      answer: slide === slides.length - 1 ? answer : "",
      asks,
      returnTo: title,
    };
    const nothing = { views: [], tries: [], notices: [], link: "", editing: null, pinned: false };
    return {
      page,
      title: pageTitle,
      view: this.slide.view,
      question: this.slide.question,
      position,
      present: this.present,
      ...nothing,
    };
  }

  reply(request = { actions: [] }) {
    for (const action of request.actions) this.act(action);
    const { slider, pictures, differences, slides, number } = this.track;
    const index = this.positionOf(request.preview) ?? this.detour ?? slides[this.slide.slide];
    const change = this.changeAt(index) ?? {};
    return {
      results: [],
      status: this.status(),
      key: `${number}:${index}:${JSON.stringify(change)}`,
      picture: patched(pictures[index], change),
      slider: slider && { ...slider, index, key: String(number) },
      steps: slider?.played ? { key: String(number), start: 0, differences } : undefined,
      exports: [],
      progress: 1,
    };
  }
}
