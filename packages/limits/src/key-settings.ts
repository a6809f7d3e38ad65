import { type Check, label } from '@fyflow/core/support';

/** The limit of each key of a keyed group: what was set for it, or else what a callback says, or else the group's. */
export class KeySettings<T> {
  readonly #name: string;
  readonly #check: Check<T>;
  readonly #lookUp: ((key: string) => T | undefined) | undefined;
  /** These outlive their keys' buckets: a crawl delay holds however long its host was quiet. */
  readonly #set = new Map<string, T>();
  #usual: T;

  constructor(name: string, check: Check<T>, usual: unknown, lookUp: ((key: string) => T | undefined) | undefined) {
    this.#name = name;
    this.#check = check;
    this.#usual = check(name, usual);
    this.#lookUp = lookUp;
  }

  of(key: string | undefined): T {
    if (key === undefined) return this.#usual;
    const set = this.#set.size === 0 ? undefined : this.#set.get(key);
    if (set !== undefined) return set;
    const found = this.#lookUp?.(key);
    return found == null ? this.#usual : this.#check(`The ${this.#name} for key "${key}"`, found);
  }

  /** Returns the key as groups spell it. */
  set(value: unknown, key: unknown): string | undefined {
    if (key === undefined) {
      this.#usual = this.#check(this.#name, value);
      return undefined;
    }
    const name = label('key', key);
    if (value === null) this.#set.delete(name);
    else this.#set.set(name, this.#check(this.#name, value));
    return name;
  }
}
