import type { Verdict } from '../workers/pool/supervisor.ts';
import { type Locations, workOf } from './locations.ts';
import type { FyflowTask } from './task.ts';

/** From this death on, a task runs with a worker to itself. One death says too little against its neighbours. */
const DEATHS_BEFORE_ISOLATION = 2;
const MOST_DEATHS = 3;

function deathsOf({ extras }: FyflowTask): number {
  return extras?.deaths ?? 0;
}

export function mustRunAlone(task: FyflowTask): boolean {
  return deathsOf(task) >= DEATHS_BEFORE_ISOLATION;
}

/** Somebody waits for it, and is better served by an error than by a wait for the pool to prove itself. */
function isCalled({ recipients }: FyflowTask): boolean {
  return recipients.some(({ origin }) => origin === 'called');
}

/** The tasks of one pool that were running when a worker died, and what that says of them and of the pool. */
export class Suspects {
  readonly #locations: Locations;
  readonly #all = new Set<FyflowTask>();
  /** Those since whose first death no run has ended, which would show that the pool is sound. */
  readonly #unproven = new Set<FyflowTask>();

  constructor(locations: Locations) {
    this.#locations = locations;
  }

  get size(): number {
    return this.#all.size;
  }

  /** Call before `noteDeath`. */
  judge(tasks: FyflowTask[]): Verdict {
    const repeaters = tasks.filter((task) => deathsOf(task) > 0);
    const isWorthRetrying = tasks.length > 1 || tasks.some(isCalled);
    if (repeaters.some((task) => this.#canBeBlamed(task))) return { blame: 'task', isWorthRetrying };
    if (repeaters.length < tasks.length) return { blame: 'first death', isWorthRetrying };
    // Each task gets one run by itself before the pool is blamed, as it may only have had bad neighbours.
    if (tasks.some((task) => task.extras?.loneDeaths === 0)) return { blame: 'task', isWorthRetrying };
    return { blame: tasks.some((task) => task.extras?.loneDeaths === 1) ? 'second death' : 'worker' };
  }

  /** Returns whether the task is to be given up. */
  noteDeath(task: FyflowTask, wasAlone: boolean): boolean {
    if (task.ensureExtras().deaths++ === 0) {
      this.#all.add(task);
      this.#unproven.add(task);
    }
    if (wasAlone) task.ensureExtras().loneDeaths++;
    return wasAlone && deathsOf(task) >= MOST_DEATHS && this.#canBeBlamed(task);
  }

  /** Until some run ends, nothing says whether the task or the pool is sick, so even later tasks go first. Last come those that died alone. */
  rankOf(task: FyflowTask): number {
    if (!this.#unproven.has(task)) return task.priority;
    return task.extras?.loneDeaths ? -Infinity : -Number.MAX_VALUE;
  }

  /** A run of this task has ended with its worker alive. */
  noteCompletion(task: FyflowTask): void {
    if (this.#all.size === 0) return;
    this.forget(task);
    for (const suspect of this.#unproven) this.#locations.rerank(workOf(suspect), suspect.priority, false);
    this.#unproven.clear();
  }

  forget(task: FyflowTask): void {
    if (!this.#all.delete(task)) return;
    this.#unproven.delete(task);
    const extras = task.ensureExtras();
    extras.deaths = extras.loneDeaths = 0;
  }

  #canBeBlamed(task: FyflowTask): boolean {
    return isCalled(task) || !this.#unproven.has(task);
  }
}
