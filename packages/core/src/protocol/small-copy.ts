export const NOT_SMALL: unique symbol = Symbol();

const MOST_OBJECTS = 16;
const MOST_VALUES = 128;
const CHARACTERS_PER_VALUE = 32;

/**
 * Copies a payload that is a small tree of plain data, so that it can travel in a batch. In one message, structured
 * clone would hand two tasks the same copy of an object that they share, and one bad payload would fail them all.
 */
export class SmallCopier {
  readonly #seen: object[] = [];
  #budget = 0;

  copy(payload: unknown): unknown {
    this.#budget = MOST_VALUES;
    try {
      return this.#copy(payload);
    } catch {
      // A getter threw. Sending it alone gives its task that error.
      return NOT_SMALL;
    } finally {
      while (this.#seen.length > 0) this.#seen.pop();
    }
  }

  #copy(value: unknown): unknown {
    this.#budget -= typeof value === 'string' ? 1 + value.length / CHARACTERS_PER_VALUE : 1;
    if (this.#budget < 0 || typeof value === 'function' || typeof value === 'symbol') return NOT_SMALL;
    if (typeof value !== 'object' || value === null) return value;
    // An object that is reached twice has to arrive as one.
    if (this.#seen.includes(value) || this.#seen.push(value) > MOST_OBJECTS) return NOT_SMALL;

    const prototype: unknown = Object.getPrototypeOf(value);
    let copy: Record<string, unknown>;
    if (prototype === Object.prototype) copy = { ...value };
    else if (prototype === Array.prototype && (value as unknown[]).length < this.#budget) {
      copy = Object.assign(new Array((value as unknown[]).length), value as typeof copy);
    } else return NOT_SMALL;
    for (const key in copy) {
      const own = copy[key];
      const item = this.#copy(own);
      if (item === NOT_SMALL) return NOT_SMALL;
      if (typeof own === 'object') copy[key] = item;
    }
    return copy;
  }
}
