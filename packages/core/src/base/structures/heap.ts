import type { Ranked } from './ranked.ts';

/** Each node is three numbers: rank, order, and the item's slot. */
const NODE = 3;
/** Four children a node: half the depth of a binary heap, and siblings lie side by side. */
const ARITY = 4;

/**
 * A heap of ranked items, any of which can be removed. It holds only numbers, so sifting never touches an item.
 * A removed item leaves its node behind until that reaches the top, or until such nodes are the majority.
 */
export class Heap<T extends Ranked> {
  size = 0;
  #nodes: number[] = [];
  /** An item's `position` is its slot here. */
  #slots: (T | undefined)[] = [];
  #freeSlots: number[] = [];

  /** Never a node that was left behind. */
  get top(): T | undefined {
    return this.#slots[(this.#nodes[2] as number) | 0];
  }

  push(item: T): void {
    const nodes = this.#nodes;
    const { rank, order } = item;
    item.position = this.#freeSlots.pop() ?? this.#slots.length;
    this.#slots[item.position] = item;
    this.size++;
    let hole = nodes.push(0, 0, 0) - NODE;
    while (hole > 0) {
      const parent = NODE * Math.floor((hole / NODE - 1) / ARITY);
      if (leads(nodes, parent, rank, order)) break;
      hole = move(nodes, parent, hole);
    }
    put(nodes, hole, rank, order, item.position);
  }

  remove(item: T): void {
    this.#slots[item.position] = undefined;
    this.size--;
    if (this.#nodes.length > 2 * NODE * this.size + 64) this.#rebuild();
    else while (this.#nodes.length > 0 && this.top === undefined) this.#pop();
  }

  items(): T[] {
    return this.#slots.filter((item) => item !== undefined);
  }

  /** The item, if any, in the slot this far through them. `part` is from 0 to 1. */
  sample(part: number): T | undefined {
    return this.#slots[Math.floor(part * this.#slots.length)];
  }

  #pop(): void {
    const nodes = this.#nodes;
    this.#freeSlots.push((nodes[2] as number) | 0);
    const slot = nodes.pop() as number;
    const order = nodes.pop() as number;
    const rank = nodes.pop() as number;
    let hole = 0;
    for (let first = NODE; first < nodes.length; first = hole * ARITY + NODE) {
      const end = Math.min(first + ARITY * NODE, nodes.length);
      let best = first;
      for (let child = first + NODE; child < end; child += NODE) {
        if (leads(nodes, child, nodes[best] as number, nodes[best + 1] as number)) best = child;
      }
      if (!leads(nodes, best, rank, order)) break;
      hole = move(nodes, best, hole);
    }
    if (nodes.length > 0) put(nodes, hole, rank, order, slot);
  }

  #rebuild(): void {
    const items = this.items();
    this.size = 0;
    this.#nodes = [];
    this.#slots = [];
    this.#freeSlots = [];
    for (const item of items) this.push(item);
  }
}

function leads(nodes: number[], at: number, rank: number, order: number): boolean {
  const own = nodes[at] as number;
  return own > rank || (own === rank && (nodes[at + 1] as number) < order);
}

function move(nodes: number[], from: number, to: number): number {
  put(nodes, to, nodes[from] as number, nodes[from + 1] as number, nodes[from + 2] as number);
  return from;
}

function put(nodes: number[], at: number, rank: number, order: number, slot: number): void {
  nodes[at] = rank;
  nodes[at + 1] = order;
  nodes[at + 2] = slot;
}
