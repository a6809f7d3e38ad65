import { describe, expect } from 'vitest';
import { advance, stopClock, until } from './clock.ts';
import { latch, open, start } from './harness.ts';
import { taskOf } from './tasks.ts';

export interface Mode {
  inline: boolean;
  ahead?: boolean;
}

/** Runs a suite inline, on a thread, and on a thread that is sent its waiting tasks ahead. */
export function inEveryMode(name: string, suite: (mode: Mode) => void) {
  describe(`${name}, inline`, () => suite({ inline: true }));
  describe(`${name}, on threads`, () => suite({ inline: false }));
  describe(`${name}, sent ahead`, () => suite({ inline: false, ahead: true }));
}

/** Logs the one-letter name of each job that it starts, and `!` for each abort that it obeys. */
class Actor {
  constructor({ log }) {
    this.log = log;
  }

  note(letter) {
    Atomics.store(this.log, bump(this.log), letter.charCodeAt(0));
  }

  async run(job, context) {
    if (job.name) this.note(job.name);
    for (const child of job.spawn ?? []) context.spawnTask({ workerType: 'work', ...child });
    while (job.spins);
    if (job.hold) await opened(job.hold);
    if (job.obeys >= context.attempt) {
      if (!context.signal.aborted) await new Promise((resolve) => context.signal.addEventListener('abort', resolve));
      this.note('!');
      throw context.signal.reason;
    }
    for (const child of job.spawnLast ?? []) context.spawnTask({ workerType: 'work', ...child });
    if (job.fails >= context.attempt) throw new Error(`attempt ${context.attempt}`);
    return job.name;
  }
}

const WARM_UP = 200;

/** A pool named `work` of one set-up actor, on a stopped clock. */
export async function stage({ inline, ahead }: Mode, poolOptions = {}, groups?) {
  stopClock();
  const log = new Int32Array(new SharedArrayBuffer(4096));
  const options = { inline, maxThreads: 1, idleTimeout: 0, config: { log }, ...poolOptions };
  const { scheduler, pool } = start(Actor, options, groups);
  await pool.ready();
  const warmUp = ahead ? WARM_UP : 0;
  for (let left = warmUp; left > 0; left--) await scheduler.run('work', {});
  await scheduler.onIdle();

  const order = () => String.fromCharCode(...log.subarray(1, 1 + log[0]).filter(Boolean));
  let sentAhead = 0;

  /** Adds a task whose id is its name. A payload that is read while its task is pending has been sent ahead. */
  function add(name: string, taskOptions = {}, job = {}) {
    const payload = {
      ...job,
      get name() {
        if (task.state === 'pending') sentAhead++;
        return name;
      },
    };
    const task = taskOf(name, payload, taskOptions);
    return Object.assign(scheduler.addTask(task, { createPromise: true }), { task });
  }

  return {
    scheduler,
    pool,
    add,
    order,
    started: (name: string) => until(() => order().includes(name)),
    stats: () => ({ ...scheduler.stats, done: scheduler.stats.done - warmUp }),

    /** Takes a slot with a task that ignores its signal, until the returned function is called. */
    async occupy(name = '_', taskOptions = {}) {
      const hold = latch();
      const outcome = add(name, taskOptions, { hold });
      await until(() => order().includes(name));
      return Object.assign(() => open(hold), { outcome });
    },

    /** Lets what was added take its place behind the running task, and checks that the mode is what it claims. */
    async lineUp() {
      await advance();
      if (ahead) expect(sentAhead).toBeGreaterThan(0);
    },
  };
}
