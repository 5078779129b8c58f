// The page's end of the worker: it starts the engine, and knows when that has stopped.

import { download } from "./download.js";
import { findKept, keep } from "./kept.js";

// ms of silence before the worker counts as dead: one that a browser ends says nothing.
const TIMEOUT = 30000;

export class Engine {
  /**
   * `onProgress` gets the share of the start that is done. `ready` rejects if the start fails.
   * With `storage`, it `reads` what an earlier start kept, and `writes` what it did not find.
   */
  constructor(onProgress, storage) {
    this.storage = storage;
    // A sandboxed frame cannot start a module worker from any other kind of address.
    const source = `data:text/javascript,${encodeURIComponent(SITE.worker)}`;
    this.worker = new Worker(source, { type: "module", name: "engine" });
    this.worker.onmessage = ({ data }) =>
      data.error ? this.stop(new Error(data.error)) : this.waiting?.resolve(data.value);
    this.worker.onerror = ({ message }) => this.stop(new Error(message));
    this.unsent = { ...SITE.onDemand };
    this.ready = this.start(onProgress).catch((error) => {
      this.stop(error);
      throw error;
    });
  }

  stop(error) {
    this.error ??= error;
    this.worker.terminate();
    this.waiting?.reject(error);
  }

  /** One at a time. */
  call(task, ...values) {
    if (this.error) return Promise.reject(this.error);
    const timer = setTimeout(() => this.stop(new Error("The worker is silent.")), TIMEOUT);
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.worker.postMessage([task, ...values]);
    }).finally(() => clearTimeout(timer));
  }

  async start(onProgress) {
    const TASK = 4; // a task of the worker's counts as this many chunks
    const total = Object.values(SITE.archives).flat().length + 3 * TASK;
    let done = 0;
    const advance = (by = 1) => {
      done += by;
      if (!this.error) onProgress(done / total);
    };
    const snapshot = this.findKept(SITE.archives.pyodide, "snapshot");
    // All are asked for at once, and Python starts while the later ones are on their way.
    const [python, wheels, ...ours] = ["pyodide", "wheels", "engine", "published"].map((name) => {
      const archive = this.load(SITE.archives[name], advance);
      archive.catch(() => {}); // it is reported where it is awaited
      return archive;
    });
    const made = await this.call("python", await python, await snapshot, this.storage.writes);
    if (made) keep(SITE.archives.pyodide, "snapshot", made);
    advance(TASK);
    await this.call("archive", await wheels);
    await this.call("run", "import numpy");
    advance(TASK);
    for (const archive of ours) await this.call("archive", await archive);
    await this.call("start");
    advance(TASK);
  }

  findKept(chunks, kind) {
    return this.storage.reads ? findKept(chunks, kind) : undefined;
  }

  async load(chunks, advance) {
    const kept = await this.findKept(chunks, "unpacked");
    if (kept) advance(chunks.length);
    const archive = kept ?? (await download(chunks, advance));
    if (!kept && this.storage.writes) keep(chunks, "unpacked", archive);
    return archive;
  }

  async answer(request) {
    for (const { task } of request.actions) await this.prepareFor(task);
    return JSON.parse(await this.call("request", JSON.stringify(request)));
  }

  /** Some files are needed only to make a handout, or to read a lesson's file. */
  async prepareFor(task) {
    if (!this.unsent[task]) return;
    for (const [kind, chunks, path] of this.unsent[task]) {
      await this.call(kind, await download(chunks), path);
    }
    delete this.unsent[task];
    await this.call("run", "import importlib; importlib.invalidate_caches()");
  }
}
