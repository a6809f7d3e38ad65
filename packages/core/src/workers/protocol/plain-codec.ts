// Small trees of plain data as bytes, several times faster than structured clone. The writer refuses whatever
// would not come back exactly as structured clone returns it. One writer's output goes, in order, to one reader.

const UNDEFINED = 0;
const NULL = 1;
const FALSE = 2;
const TRUE = 3;
const INTEGER = 4;
const FLOAT = 5;
const STRING = 6;
const ARRAY = 7;
const OBJECT = 8;

/** In place of a key's number: the key follows, and gets the next number if there is one. */
const NEW_KEY = 0xffff;
const MOST_KEYS = 2048;
const MOST_OBJECTS = 128;
/** Structured clone copies a longer string faster. */
const LONGEST_STRING = 256;
/** The most that one value takes, a string or key included, before any that it holds. */
const LONGEST_STEP = 8 + 2 * LONGEST_STRING;

/** Structured clone refuses a proxy. Browsers have no way to tell one. */
const isProxy = /* @__PURE__ */ (() => globalThis.process?.getBuiltinModule?.('util').types.isProxy)();

export const LONGEST_RECORD = 8192;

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
  readonly #keys = new Map<string, number>();
  readonly #seen: object[] = [];
  #end = 0;

  constructor(buffer: ArrayBufferLike) {
    this.#view = new DataView(buffer);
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
    else return false;
    return true;
  }

  #object(value: object, at: number): boolean {
    // An object that is reached twice has to arrive as one.
    if (this.#seen.includes(value) || this.#seen.push(value) > MOST_OBJECTS || isProxy?.(value)) return false;
    const view = this.#view;
    const prototype: unknown = Object.getPrototypeOf(value);
    this.offset += 2;
    if (Array.isArray(value)) {
      view.setUint8(at, ARRAY);
      view.setUint16(at + 1, value.length, true);
      return prototype === Array.prototype && value.length < LONGEST_RECORD / 8 && isDense(value) && this.#items(value);
    }
    // An `arguments` object has that prototype too, and structured clone refuses it.
    if (prototype !== Object.prototype || Symbol.iterator in value) return false;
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

export class PlainReader {
  offset = 0;
  view: DataView = new DataView(new ArrayBuffer(0));
  readonly #keys: string[] = [];
  /** A reusable array for each length of string. */
  readonly #codes: number[][] = [];

  read(): unknown[] {
    return this.#items(this.view.getUint8(this.offset++));
  }

  #items(length: number): unknown[] {
    const items = new Array<unknown>(length);
    for (let index = 0; index < length; index++) items[index] = this.#value();
    return items;
  }

  #value(): unknown {
    const { view } = this;
    const at = this.offset++;
    const type = view.getUint8(at);
    switch (type) {
      case INTEGER:
        this.offset += 4;
        return view.getInt32(at + 1, true);
      case FLOAT:
        this.offset += 8;
        return view.getFloat64(at + 1, true);
      case STRING:
        return this.#string();
      case ARRAY:
        return this.#items(this.#short());
      case OBJECT: {
        const object: Record<string, unknown> = {};
        for (let left = this.#short(); left > 0; left--) object[this.#key()] = this.#value();
        return object;
      }
      default:
        return type === UNDEFINED ? undefined : type === NULL ? null : type === TRUE;
    }
  }

  #key(): string {
    const number = this.#short();
    if (number !== NEW_KEY) return this.#keys[number] as string;
    const key = this.#string();
    if (this.#keys.length < MOST_KEYS) this.#keys.push(key);
    return key;
  }

  #string(): string {
    const length = this.#short();
    this.#codes[length] ??= new Array<number>(length).fill(0);
    const codes = this.#codes[length];
    for (let index = 0; index < length; index++) codes[index] = this.#short();
    return String.fromCharCode(...codes);
  }

  #short(): number {
    this.offset += 2;
    return this.view.getUint16(this.offset - 2, true);
  }
}
