import { equal } from './assert.js';

export const WORKER_URL = new URL('./worker.js', import.meta.url).href;
export const MODULE_URL = new URL('./functions.js', import.meta.url).href;

/** The URL of a module with this source. */
export function moduleUrl(source) {
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

/** The details of these events, as they come. */
export function record(target, type) {
  const details = [];
  target.addEventListener(type, (event) => details.push(event.detail));
  return details;
}

/** The detail of the next event that is accepted. */
export function nextEvent(target, type, accepts = () => true) {
  return new Promise((resolve) => {
    target.addEventListener(type, ({ detail }) => accepts(detail) && resolve(detail));
  });
}

export function range(length) {
  return Array.from({ length }, (_, index) => index);
}

/** What a case is given: the subject, and schedulers that are checked and shut down after it. */
export class Trial {
  #started = [];

  constructor(subject) {
    Object.assign(this, subject);
  }

  /** As `start`, for the contract's module. `run` takes the name of a function. */
  startModule(options = {}, groups = {}, otherPools = {}) {
    const pool = this.createModulePool(MODULE_URL, { maxThreads: 1, ...options });
    const scheduler = new this.fyflow.FyflowScheduler({ work: pool, ...otherPools }, groups);
    this.#started.push({ scheduler, errors: record(scheduler, 'scheduler.error') });
    const run = (fn, input, taskOptions) => {
      const outcome = scheduler.run('work', input, { fn, ...taskOptions });
      outcome.catch(() => {});
      return outcome;
    };
    const stream = (fn, input, taskOptions) => scheduler.stream('work', input, { fn, ...taskOptions });
    const began = (id) => nextEvent(scheduler, 'task.message', ({ taskId }) => taskId === id);
    return { pool, scheduler, run, stream, began };
  }

  /** A scheduler with one pool, `work`, of one worker unless the options say otherwise. */
  start({ url = WORKER_URL, ...options } = {}, groups = {}) {
    const pool = this.createPool(url, { maxThreads: 1, ...options });
    const scheduler = new this.fyflow.FyflowScheduler({ work: pool }, groups);
    this.#started.push({ scheduler, errors: record(scheduler, 'scheduler.error') });

    /** Runs the worker's method of this name. */
    const call = (method, input, taskOptions) => {
      const outcome = scheduler.run('work', { method, input }, taskOptions);
      outcome.catch(() => {});
      return outcome;
    };
    /** The data of the next message of this name from a task. */
    const heard = async (id, name) =>
      (await nextEvent(scheduler, 'task.message', (message) => message.taskId === id && message.name === name)).data;
    /** Resolves once a task that says when it begins has said so. */
    const begin = async (id, method, input, taskOptions) => {
      const outcome = call(method, input, { id, ...taskOptions });
      return { outcome, beganAt: await heard(id, 'began') };
    };
    /** Runs enough quick tasks that later ones are sent ahead, wherever they can be. */
    const warmUp = () => Promise.all(range(200).map((index) => call('echo', index)));
    return { pool, scheduler, call, heard, begin, warmUp };
  }

  describe() {
    return JSON.stringify(this.#started.map(({ scheduler }) => scheduler.stats));
  }

  async end() {
    await Promise.all(this.#started.map(({ scheduler }) => scheduler.shutdown({ drain: false })));
    for (const { scheduler, errors } of this.#started) {
      const { queued, running } = scheduler.stats;
      equal({ queued, running, errors }, { queued: 0, running: 0, errors: [] });
    }
  }
}
