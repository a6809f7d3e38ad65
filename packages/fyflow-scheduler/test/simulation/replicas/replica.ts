import { AsyncLocalStorage } from 'node:async_hooks';
import * as fyflow from '../source.ts';
import { LOCAL_GROUP } from './history.ts';
import { type Execution, windowsOf } from './judge.ts';
import type { Site } from './site.ts';

export const LEASE_MS = 2000;
const RETRY_AFTER_MS = 400;

/** The process whose code is running. */
export const current = new AsyncLocalStorage<Replica>();

/** One life of one process: the real scheduler, groups and store. */
export class Replica {
  isDead = false;
  isClosing = false;
  /** When each of its troubles ends. */
  readonly troubles = { stop: 0, 'cut off': 0, 'lose replies': 0, 'lose news': 0, 'slow down': 0 };
  unsettled = 0;
  done = 0;
  listener;
  sender: string;
  readonly executions = new Set<Execution>();
  readonly #site: Site;
  #store;
  #scheduler;

  constructor(site: Site, slots: number) {
    this.#site = site;
    current.run(this, () => {
      const store = fyflow.createStore(site.backendFor(this), { leaseMs: LEASE_MS });
      const groups = site.history.groups.map((group, index) => [
        `g${index}`,
        groupOf(group, { id: `g${index}`, store }),
      ]);
      const work = fyflow.WorkerManager.inline((job, context) => this.#execute(job, context), {
        maxConcurrentTasks: slots,
      });
      this.#store = store;
      this.#scheduler = new fyflow.FyflowScheduler(
        { work },
        { ...Object.fromEntries(groups), local: new fyflow.ConcurrentLimitGroup(2) },
      );
      this.#scheduler.addEventListener('scheduler.error', ({ detail: { error, source } }) => {
        if (source !== 'store' || !/out of reach|has lost/.test(error.message)) site.fail(`${source}: ${error.stack}`);
        site.seen.add(/has lost/.test(error.message) ? 'data restored' : 'an outage');
      });
    });
  }

  /** Runs it as this process, once that is not stopped. */
  act(callback: () => void) {
    const { clock } = this.#site;
    if (this.isDead) return;
    if (this.troubles.stop > clock.now) this.#site.later(this.troubles.stop - clock.now, () => this.act(callback));
    else current.run(this, callback);
  }

  submit(task, then = () => {}) {
    const groups = this.#site.history.groups.flatMap((_, index) => (task.groups & (1 << index) ? [index] : []));
    const ids = groups.map((index) => `g${index}`);
    const abort = new AbortController();
    const options = {
      workerGroups: [...(task.isReversed ? ids.toReversed() : ids), ...(task.groups & LOCAL_GROUP ? ['local'] : [])],
      cost: Object.fromEntries(ids.map((id) => [id, task.cost])),
      limitKey: task.key,
      priority: task.priority,
      signal: abort.signal,
    };
    const job = { ...task, groups, ends: 0 };
    this.unsettled++;
    this.act(async () => {
      if (task.does === 'is cancelled') setTimeout(() => abort.abort(), 3);
      const error = await this.#scheduler.run('work', job, options).then(
        () => undefined,
        (thrown) => thrown,
      );
      const isExcused = this.isClosing || abort.signal.aborted;
      if (error ? !isExcused : job.ends === 0) this.#site.fail(`a task was lost: ${error?.stack}`);
      this.unsettled--;
      this.done++;
      then();
    });
  }

  kill() {
    this.isDead = true;
    for (const execution of this.executions) execution.endedAt = this.#site.clock.now;
  }

  close() {
    this.isClosing = true;
    this.act(async () => {
      await this.#scheduler.shutdown({ drain: false });
      await this.#store.close();
      this.kill();
    });
  }

  async #execute(job, { signal, setCost }) {
    const { clock, judge, history, seen } = this.#site;
    const { groups, key, cost, does } = job;
    const execution: Execution = {
      replica: this,
      groups,
      key,
      estimate: cost,
      cost,
      startedAt: clock.now,
      endedAt: Infinity,
      countsUntil: Infinity,
    };
    judge.onStart(execution, (since) => this.#site.troubledUntil < since);
    this.executions.add(execution);
    if (job.takesMs > 0) {
      await new Promise((resolve) => {
        setTimeout(resolve, job.takesMs);
        signal.addEventListener('abort', resolve);
      });
    }
    this.executions.delete(execution);
    execution.endedAt = Math.min(execution.endedAt, clock.now);
    if (signal.aborted && /lease/.test(signal.reason.message)) seen.add('a lost lease');
    if (signal.aborted) return;
    if (does === 'refund' || does === 'debt') {
      Object.assign(execution, { cost: does === 'debt' ? cost + 2 : cost / 2, costSetAt: clock.now });
      for (const index of groups) setCost(`g${index}`, execution.cost);
    }
    if (job.ends++ > 0 || does !== 'retry after') return;
    const rates = groups.filter((index) => history.groups[index].kind === 'rate');
    for (const index of rates) judge.notePause(index, key, clock.now, RETRY_AFTER_MS);
    throw new fyflow.RetryAfterError(
      RETRY_AFTER_MS,
      rates.length > 0 ? { groups: rates.map((index) => `g${index}`) } : {},
    );
  }
}

function groupOf(group, options) {
  const { kind, isKeyed, limit, hold, minSpacingMs } = group;
  if (kind === 'concurrency')
    return new (isKeyed ? fyflow.KeyedConcurrentLimitGroup : fyflow.ConcurrentLimitGroup)(limit, options);
  return new (isKeyed ? fyflow.KeyedRateLimitGroup : fyflow.RateLimitGroup)(windowsOf(group), {
    ...options,
    hold,
    minSpacingMs,
  });
}
