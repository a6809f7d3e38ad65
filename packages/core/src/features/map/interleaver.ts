import { Deque } from '../../base/structures/deque.ts';
import { isThenable } from '../../workers/script/instance.ts';
import type { MapTask } from './map-task.ts';

const ITEMS_PER_STEP = 1024;
/** The tasks for this many items take about 100 MB. */
const MOST_ITEMS = 2 ** 18;

export type Collection = unknown[] | Set<unknown> | Map<unknown, unknown>;

export function isCollection(source: unknown): source is Collection {
  return Array.isArray(source) || source instanceof Set || source instanceof Map;
}

export interface TaskMaker {
  taskFor(payload: unknown): MapTask;
  /** The same for tasks that have the same groups and keys. */
  laneIdOf(task: MapTask): string;
}

/** An item whose task has been made. No payload can be one of these. */
export class ReadItem {
  readonly task: MapTask;

  constructor(task: MapTask) {
    this.task = task;
  }
}

interface Pile {
  readonly id: string;
  readonly tasks: Deque<MapTask>;
}

/**
 * Iterates a collection that may be sorted by key. Items that it has read ahead come with their tasks, each key in turn. They
 * are not submitted until they are pulled, so they neither time out nor run ahead of a slow consumer.
 */
export class Interleaver implements Iterator<unknown> {
  readonly #source: Collection;
  readonly #maker: TaskMaker;
  readonly #piles = new Map<string, Pile>();
  readonly #turns = new Deque<Pile>();
  #iterator: Iterator<unknown> | undefined;
  #read = 0;
  #size = 0;
  /** The end or a promise, which has to wait for the items before it. */
  #last: IteratorResult<unknown> | undefined;
  #mayReadAhead = true;

  constructor(source: Collection, maker: TaskMaker) {
    this.#source = source;
    this.#maker = maker;
  }

  /** Whether reading on could bring more keys than it has, up to `wanted`. */
  mayFindKeys(wanted: number): boolean {
    const source = this.#source;
    // It stops short of the end, as the consumer may yet add to the collection.
    const hasMore = this.#read < (Array.isArray(source) ? source.length : source.size);
    return this.#mayReadAhead && hasMore && this.#size < MOST_ITEMS && this.#piles.size < wanted;
  }

  readAhead(isWanted: () => boolean): void {
    for (let left = ITEMS_PER_STEP; left > 0 && isWanted() && this.mayFindKeys(Infinity); left--) {
      const step = this.#step();
      if (this.#mayReadAhead) this.#keep(this.#maker.taskFor(step.value));
      else this.#last = step;
    }
  }

  return(): IteratorResult<unknown> {
    this.#piles.clear();
    while (this.#turns.shift());
    return { done: true, value: undefined };
  }

  next(): IteratorResult<unknown> {
    const pile = this.#size > 0 ? this.#turns.shift() : undefined;
    if (pile === undefined) {
      const step = this.#last ?? this.#step();
      this.#last = undefined;
      return step;
    }
    const value = new ReadItem(pile.tasks.shift() as MapTask);
    this.#size--;
    if (pile.tasks.size > 0) this.#turns.push(pile);
    else this.#piles.delete(pile.id);
    return { done: false, value };
  }

  #step(): IteratorResult<unknown> {
    this.#iterator ??= this.#source[Symbol.iterator]();
    const step = this.#iterator.next();
    this.#read++;
    if (step.done || mayBePromise(step.value)) this.#mayReadAhead = false;
    return step;
  }

  #keep(task: MapTask): void {
    // A signal that is made for one item may be a time limit, which must not run while it lies here.
    if (task.settings.signal !== undefined) this.#mayReadAhead = false;
    const id = this.#maker.laneIdOf(task);
    let pile = this.#piles.get(id);
    if (pile === undefined) {
      pile = { id, tasks: new Deque() };
      this.#piles.set(id, pile);
      this.#turns.push(pile);
    }
    pile.tasks.push(task);
    this.#size++;
  }
}

/** A throw is left for the feeder to meet, in the item's turn. */
function mayBePromise(value: unknown): boolean {
  try {
    return isThenable(value);
  } catch {
    return true;
  }
}
