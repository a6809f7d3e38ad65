import { isProxy } from './is-proxy.ts';
import {
  ARRAY,
  BIGINT,
  DATE,
  FALSE,
  FLOAT,
  INTEGER,
  LONGEST_RECORD,
  MAP,
  MOST_KEYS,
  NEW_KEY,
  NULL,
  OBJECT,
  SET,
  STRING,
  TRUE,
  UNDEFINED,
  VIEW,
  VIEWS,
} from './plain-format.ts';

const MOST_OBJECTS = 128;
const MOST_BITS = 512;
/** Structured clone copies a longer string faster. */
const LONGEST_STRING = 256;
/** The most that one value takes, a string or key included, before any that it holds. */
const LONGEST_STEP = 8 + 2 * LONGEST_STRING;

/** By `Symbol.toStringTag`, which a subclass such as `Buffer` shares, and arrives as. */
const VIEW_NUMBERS = /* @__PURE__ */ (() =>
  new Map<unknown, number>(VIEWS.map(({ name }, number) => [name, number])))();

/** Whether its enumerable properties are its items and no other. Named keys are listed after the indices. */
function isDense(array: unknown[]): boolean {
  const keys = Object.keys(array);
  const last = array.length - 1;
  return keys.length === array.length && (last < 0 || keys[last] === String(last));
}

export class PlainWriter {
  /** The end of the last record. */
  offset = 0;
  readonly #view: DataView;
  readonly #bytes: Uint8Array;
  readonly #keys = new Map<string, number>();
  readonly #seen: object[] = [];
  #end = 0;

  constructor(buffer: ArrayBufferLike) {
    this.#view = new DataView(buffer);
    this.#bytes = new Uint8Array(buffer);
  }

  /** Writes values as one record, given `LONGEST_RECORD` bytes of room. False if one is not plain, or they are too large. */
  writeAt(start: number, values: readonly unknown[]): boolean {
    // A getter in the record under way has called back in.
    if (this.#seen.length > 0) return false;
    this.offset = start;
    const knownKeys = this.#keys.size;
    let isWritten = false;
    this.#end = start + LONGEST_RECORD - LONGEST_STEP;
    try {
      this.#view.setUint8(this.offset++, values.length);
      isWritten = this.#items(values);
    } catch {
      // A getter threw. Structured clone will meet it too, and report it.
    }
    while (this.#seen.length > 0) this.#seen.pop();
    if (isWritten) return true;
    this.offset = start;
    if (this.#keys.size > knownKeys)
      for (const [key, number] of this.#keys) if (number >= knownKeys) this.#keys.delete(key);
    return false;
  }

  #items(items: readonly unknown[], length = items.length): boolean {
    for (let index = 0; index < length; index++) if (!this.#value(items[index])) return false;
    return true;
  }

  #value(value: unknown): boolean {
    const view = this.#view;
    const at = this.offset++;
    if (at > this.#end) return false;
    if (typeof value === 'number') {
      const isInteger = (value | 0) === value && (value !== 0 || 1 / value > 0);
      view.setUint8(at, isInteger ? INTEGER : FLOAT);
      if (isInteger) view.setInt32(at + 1, value, true);
      else view.setFloat64(at + 1, value, true);
      this.offset += isInteger ? 4 : 8;
    } else if (typeof value === 'string') {
      view.setUint8(at, STRING);
      return this.#string(value);
    } else if (typeof value === 'object' && value !== null) return this.#object(value, at);
    else if (typeof value === 'boolean') view.setUint8(at, value ? TRUE : FALSE);
    else if (value == null) view.setUint8(at, value === null ? NULL : UNDEFINED);
    else if (typeof value === 'bigint') {
      view.setUint8(at, BIGINT);
      // Its digits take long to work out, if it is large.
      return BigInt.asIntN(MOST_BITS, value) === value && this.#string(String(value));
    } else return false;
    return true;
  }

  #object(value: object, at: number): boolean {
    if (!this.#isNew(value)) return false;
    if (ArrayBuffer.isView(value)) return this.#typedArray(value as Uint8Array, at);
    if (isProxy?.(value)) return false;
    const view = this.#view;
    const prototype: unknown = Object.getPrototypeOf(value);
    this.offset += 2;
    if (Array.isArray(value)) {
      view.setUint8(at, ARRAY);
      view.setUint16(at + 1, value.length, true);
      return prototype === Array.prototype && value.length < LONGEST_RECORD / 8 && isDense(value) && this.#items(value);
    }
    if (prototype !== Object.prototype) return this.#builtIn(value, prototype, at);
    // An `arguments` object has that prototype too, and structured clone refuses it.
    if (Symbol.iterator in value) return false;
    let count = 0;
    for (const key in value) {
      if (!Object.hasOwn(value, key)) continue;
      if (!this.#key(key) || !this.#value(value[key as never])) return false;
      count++;
    }
    view.setUint8(at, OBJECT);
    view.setUint16(at + 1, count, true);
    return true;
  }

  /** An object that is reached twice has to arrive as one. */
  #isNew(value: object): boolean {
    return !this.#seen.includes(value) && this.#seen.push(value) <= MOST_OBJECTS;
  }

  /** The prototypes' own methods throw for an object that only inherits from them, and no field can stand in for those. */
  #builtIn(value: object, prototype: unknown, at: number): boolean {
    const view = this.#view;
    if (prototype === Date.prototype) {
      view.setUint8(at, DATE);
      view.setFloat64(at + 1, Date.prototype.getTime.call(value), true);
      this.offset = at + 9;
      return true;
    }
    const isMap = prototype === Map.prototype;
    if (!(isMap || prototype === Set.prototype) || (value as Set<unknown>).size > MOST_OBJECTS) return false;
    const items: unknown[] = [];
    if (isMap) Map.prototype.forEach.call(value, (item, key) => items.push(key, item));
    else Set.prototype.forEach.call(value, (item) => items.push(item));
    view.setUint8(at, isMap ? MAP : SET);
    view.setUint16(at + 1, items.length, true);
    return this.#items(items);
  }

  /** Only its own bytes, as in `trimViews`. A buffer that is empty may have been transferred. */
  #typedArray(value: Uint8Array, at: number): boolean {
    const { byteLength } = value;
    const number = VIEW_NUMBERS.get(value[Symbol.toStringTag]);
    if (number === undefined || byteLength === 0 || at + byteLength > this.#end) return false;
    const { buffer } = value;
    if (!(buffer instanceof ArrayBuffer) || (buffer as { resizable?: boolean }).resizable || !this.#isNew(buffer))
      return false;
    this.#view.setUint8(at, VIEW);
    this.#view.setUint8(at + 1, number);
    this.#view.setUint16(at + 2, byteLength, true);
    this.#bytes.set(number === 0 ? value : new Uint8Array(buffer, value.byteOffset, byteLength), at + 4);
    this.offset = at + 4 + byteLength;
    return true;
  }

  #key(key: string): boolean {
    const number = this.#keys.get(key);
    if (this.offset > this.#end) return false;
    this.#view.setUint16(this.offset, number ?? NEW_KEY, true);
    this.offset += 2;
    if (number !== undefined) return true;
    if (this.#keys.size < MOST_KEYS) this.#keys.set(key, this.#keys.size);
    // The reader assigns, which an inherited key such as `__proto__` may turn into something else.
    return !(key in Object.prototype) && this.#string(key);
  }

  #string(text: string): boolean {
    if (text.length > LONGEST_STRING) return false;
    const view = this.#view;
    let at = this.offset;
    view.setUint16(at, text.length, true);
    at += 2;
    for (let index = 0; index < text.length; index++, at += 2) view.setUint16(at, text.charCodeAt(index), true);
    this.offset = at;
    return true;
  }
}
