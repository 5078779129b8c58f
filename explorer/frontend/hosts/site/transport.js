// The site's transport: recordings until the engine is ready, and the engine from then on.
// A request is never lost. It waits through a download, a failure and a retry.

export class Transport {
  /**
   * `startEngine(onProgress)` gives an Engine. `resume()` gives the actions that bring a new one
   * to the present picture. `onChange` is called when `progress`, `error` or `waiting` changes.
   */
  constructor({ recordings, startEngine, resume, onChange }) {
    Object.assign(this, { recordings, startEngine, resume, onChange });
    this.engine = null;
    this.progress = 0;
    this.error = null;
    this.waiting = null; // a request that only the engine can answer, while that is not ready
    this.wake = () => {};
  }

  get isReady() {
    return Boolean(this.engine) && this.engine === this.readyEngine;
  }

  set(changes) {
    Object.assign(this, changes);
    this.onChange();
  }

  /** Also the retry. */
  start() {
    if (this.engine) return;
    const engine = this.startEngine((progress) => this.set({ progress }));
    this.set({ engine, progress: 0, error: null });
    engine.ready.then(
      () => {
        this.set({ readyEngine: engine });
        this.wake();
      },
      (error) => this.set({ engine: null, error }),
    );
  }

  async request(request) {
    this.lesson = request.lesson ?? this.lesson;
    if (!this.used && !this.isReady) {
      const reply = await this.recordings.answer(request);
      if (reply) return reply;
    }
    while (true) {
      if (!this.isReady) {
        const woken = new Promise((resolve) => (this.wake = resolve));
        this.set({ waiting: request });
        await woken;
      }
      try {
        const reply = await this.fromEngine(request);
        if (this.waiting) this.set({ waiting: null });
        return reply;
      } catch (error) {
        this.engine.stop(error);
        this.set({ engine: null, error });
      }
    }
  }

  /** A new engine has no state, so it first opens the stage's present link. */
  async fromEngine(request) {
    const { engine, lesson } = this;
    if (engine === this.used) return engine.answer(request);
    const before = request.first ? [] : this.resume();
    const actions = [...before, ...request.actions];
    const reply = await engine.answer({ ...request, first: true, actions, lesson });
    this.used = engine;
    return { ...reply, results: reply.results.slice(before.length) };
  }
}
