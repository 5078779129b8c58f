// A practice problem on the stage: what is given, the steps, and the ways on from it.

import { button, focusNear, html, refresh } from "../common/dom.js";
import { givenOf, withSolution } from "./given.js";
import { problemList, tally } from "./list.js";
import { Picking } from "./picking.js";
import { attemptInBrowser, LessonAnswers, openSeed, progressOf } from "./progress.js";
import { Steps } from "./steps.js";

const ENDINGS = {
  solved: "Solved.",
  helped: "Finished, with the working. Can you do another without it?",
};

export class Practice {
  constructor(stage) {
    this.stage = stage;
    this.picking = new Picking(stage.main);
    this.inLessons = new LessonAnswers(); // attempts
    this.bar = html("div", { class: "problem-bar buttons" });
    this.given = html("div", { class: "given", tabindex: 0, role: "group", "aria-label": "Given" });
    this.work = html("div", { class: "work", tabindex: -1 });
    this.ending = html("div", { class: "ending buttons", role: "status" });
    this.list = html("div", { class: "problem-list" });
    this.before = [this.bar, this.given]; // the main plot
    this.after = [this.work, this.list];
    // A notebook has no Back button to return by.
    this.back = button("Back to the problem", () => stage.act({ ...this.left.open }), {
      class: "primary",
      hidden: true,
    });
    stage.heading.navigation.before(this.back);
    this.offer = button("Practice", () => this.openForPage(), {
      title: "A problem on this method, for pencil and paper",
    });
    stage.layout.settingsButton.before(this.offer);
  }

  /** Of the page's kinds, the one that has been solved least often. */
  openForPage() {
    const count = (name) => progressOf(name).solved.length;
    const [problem] = [...this.stage.status.problems].sort((a, b) => count(a) - count(b));
    if (!problem) return; // the second click of a double click
    const link = `problem=${problem}&seed=${openSeed(problem)}`;
    this.stage.goTo({ kind: "open", page: "practice", link });
  }

  async open(problem, seed = openSeed(problem)) {
    const action = { kind: "set", changes: { view: "problem", problem, seed: String(seed) } };
    // The bar is at the top already, and keeps the focus.
    await (this.bar.contains(focusNear(this.bar))
      ? this.stage.act(action)
      : this.stage.goTo(action));
  }

  async showLive({ page, link, note }) {
    const { status } = this.stage;
    this.left = { for: page, open: { kind: "open", page: status.page, link: status.link } };
    await this.stage.goTo({
      kind: "open",
      page,
      link: link + (status.present ? "&present=true" : ""),
    });
    if (note) this.stage.notify(note);
  }

  /** The ways on, which need an engine. */
  buttons({ name, seed, seeds, live }, attributes) {
    const another = (event) =>
      event.detail < 2 && this.open(name, openSeed(name, seed + 1) % seeds);
    return [
      button("Another", another, { title: "The same kind, with new numbers", ...attributes }),
      button("Live picture", () => this.showLive(live), {
        title: "The method's page, on this data",
      }),
    ];
  }

  chooser(subjects, problem) {
    const select = html(
      "select",
      { "aria-label": "Problem", onchange: () => this.open(select.value) },
      subjects.map(({ title, kinds }) =>
        html(
          "optgroup",
          { label: title },
          kinds.map(({ name, title }) => html("option", { value: name }, title)),
        ),
      ),
    );
    select.value = problem.name;
    return select;
  }

  /** In a lesson an attempt starts empty: the lecturer's own would give the answers away. */
  attemptAt({ name, seed }) {
    if (!this.inLesson) return attemptInBrowser(name, seed);
    const key = `${name} ${seed}`;
    return {
      steps: this.inLessons.get(key),
      keep: (steps) => this.inLessons.set(key, steps),
    };
  }

  begin({ subjects, problem }) {
    const { recorded, root } = this.stage;
    const focused = this.bar.contains(focusNear(this.bar)) && focusNear(this.bar).tagName;
    this.steps = new Steps(problem, this.attemptAt(problem), () => this.stage.paint());
    this.tally = html("span", { class: "notes" });
    this.bar.replaceChildren(
      ...(recorded ? [] : [this.chooser(subjects, problem), ...this.buttons(problem), this.tally]),
    );
    this.given.replaceChildren(...givenOf(problem));
    this.count = html("p", { class: "notes" });
    this.work.replaceChildren(this.count, this.steps.root, this.ending);
    for (const node of [root, this.work]) node.scrollTo(0, 0);
    if (focused) this.bar.querySelector(focused).focus();
  }

  /** Gives the main figure, with the solution on it once that is known. */
  paint({ practice, main, onSlide }) {
    const { root, status, recorded } = this.stage;
    const revealed = Boolean(onSlide && status.position?.answer);
    const problem = practice?.problem;
    this.inLesson = Boolean(onSlide);
    if (status.page !== this.left?.for && status.page !== this.left?.open.page) this.left = null;
    this.back.hidden = status.page !== this.left?.for;
    this.offer.hidden = Boolean(recorded) || status.present || !status.problems.length;
    root.classList.toggle("practising", Boolean(practice));
    root.classList.toggle("no-plot", Boolean(practice) && !main);
    root.classList.toggle("in-lesson", Boolean(practice && status.position));
    this.given.hidden = this.work.hidden = !problem;
    this.bar.hidden = !problem || recorded;
    this.list.hidden = !practice || Boolean(problem);
    if (!this.list.hidden) this.paintList(practice.subjects);
    const key = problem && `${problem.name} ${problem.seed} ${this.inLesson}`;
    if (problem && key !== this.key) this.begin(practice);
    this.key = key;
    if (!problem) return main;

    const { outcome, open, forms } = this.steps;
    this.steps.paint(revealed);
    this.count.textContent = `Step ${open.length} of ${forms.length}. ${problem.rounding}`;
    this.count.hidden = revealed;
    this.tally.textContent = [`No. ${problem.seed}`, tally(problem.name)]
      .filter(Boolean)
      .join(" · ");
    const stuck = !outcome && forms.every((form) => form.passed);
    const ended = refresh(this.ending, [key, outcome, stuck], () => [
      stuck && html("span", {}, "To finish, put the remaining steps right, or see their working."),
      outcome && html("b", {}, ENDINGS[outcome]),
      ...(outcome && !recorded ? this.buttons(problem, { class: "primary" }) : []),
    ]);
    if (ended && this.work.contains(focusNear(this.work))) {
      this.ending.scrollIntoView({ block: "nearest" });
    }
    this.isSolved = Boolean(outcome) || revealed;
    return main && this.isSolved ? withSolution(main, problem) : main;
  }

  paintList(subjects) {
    const progress = subjects.flatMap(({ kinds }) => kinds.map(({ name }) => progressOf(name)));
    refresh(this.list, [subjects, progress], () =>
      problemList(subjects, this.open.bind(this), () => this.stage.paint()),
    );
  }

  /** Once the plot has its axes. */
  paintPicks() {
    const form = this.key && !this.isSolved ? this.steps.onPlot : null;
    this.picking.paint(form, this.stage.theme.weight);
  }
}
