import type { Lane } from '../admission/lane.ts';
import { nextTurn } from '../admission/waiter.ts';
import type { AsyncScope } from '../base/async-scope.ts';
import { FyflowTask } from './task.ts';
import type { Resolve } from './task-promise.ts';

/** Most tasks of a shorter lane have ended before the garbage collector has to copy them. */
const LONG_LANE = 512;
const CALLS_PER_PACK = 256;
/** Priorities that are all different would each open a pack, and never fill it. */
const MOST_OPEN_PACKS = 64;
const FIELDS = 7;

interface Pack {
  readonly head: FyflowTask;
  /** The packs of its lane that have room, by priority. */
  readonly open: Map<number, Pack>;
  readonly values: unknown[];
}

/**
 * Keeps the calls of a long lane small. Those that are like an older task in all but a few values wait behind it as those
 * values alone, and become tasks again when it leaves the queue.
 */
export class Packs {
  /** By the serial number of the head. */
  readonly #packs = new Map<number, Pack>();
  readonly #open = new WeakMap<Lane, Pack['open']>();

  get isEmpty(): boolean {
    return this.#packs.size === 0;
  }

  isLong({ entries }: Lane): boolean {
    return entries.size >= LONG_LANE;
  }

  /** For a task that `isAnonymous`. False if it has to join the lane itself. */
  add(task: FyflowTask, lane: Lane): boolean {
    const open = this.#open.get(lane) ?? (this.#open.set(lane, new Map()).get(lane) as Pack['open']);
    const pack = open.get(task.priority);
    if (pack === undefined) {
      if (open.size < MOST_OPEN_PACKS) this.#begin({ head: task, open, values: [] });
      return false;
    }
    const { head, values } = pack;
    if (head.settings !== task.settings) return false;
    if (head.location !== lane || head.workerType !== task.workerType || head.limitKey !== task.limitKey) return false;
    const promise = task.onCompletePromise();
    values.push(task.payload, task.scope, task.serial, task.queuedAt, nextTurn(), promise, task.resolver);
    lane.packed++;
    if (values.length === CALLS_PER_PACK * FIELDS) open.delete(head.priority);
    return true;
  }

  /** Gives the calls behind this task, if any, the youngest first: each then goes to the front of its lane. */
  unpack(head: FyflowTask, onTask: (task: FyflowTask, head: FyflowTask) => void): void {
    const pack = this.#packs.get(head.serial);
    if (pack === undefined) return;
    const { open, values } = pack;
    const { limitKey, priority } = head;
    const own = { limitKey, priority };
    this.#packs.delete(head.serial);
    (head.location as Lane).packed -= values.length / FIELDS;
    if (open.get(priority) === pack) open.delete(priority);
    for (let at = values.length - FIELDS; at >= 0; at -= FIELDS) {
      const task = new FyflowTask(own, head.settings, head.workerType, values[at]);
      task.owner = head.owner;
      task.scope = values[at + 1] as AsyncScope;
      task.serial = values[at + 2] as number;
      task.queuedAt = values[at + 3] as number;
      task.order = values[at + 4] as number;
      task.adoptPromise(values[at + 5] as Promise<unknown>, values[at + 6] as Resolve);
      onTask(task, head);
    }
  }

  /** The calls behind a task go with it from one lane to another. */
  noteMove({ serial }: FyflowTask, from: Lane, to: Lane): void {
    const count = (this.#packs.get(serial)?.values.length ?? 0) / FIELDS;
    from.packed -= count;
    to.packed += count;
  }

  #begin(pack: Pack): void {
    this.#packs.set(pack.head.serial, pack);
    pack.open.set(pack.head.priority, pack);
  }
}
