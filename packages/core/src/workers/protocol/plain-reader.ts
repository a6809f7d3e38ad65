import {
  ARRAY,
  BIGINT,
  DATE,
  FLOAT,
  INTEGER,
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
      case DATE:
        this.offset += 8;
        return new Date(view.getFloat64(at + 1, true));
      case BIGINT:
        return BigInt(this.#string());
      case SET:
        return new Set(this.#items(this.#short()));
      case MAP: {
        const map = new Map<unknown, unknown>();
        for (let left = this.#short(); left > 0; left -= 2) map.set(this.#value(), this.#value());
        return map;
      }
      case VIEW:
        return this.#typedArray(view.getUint8(this.offset++), this.#short());
      default:
        return type === UNDEFINED ? undefined : type === NULL ? null : type === TRUE;
    }
  }

  #typedArray(number: number, length: number): ArrayBufferView {
    const { view, offset } = this;
    const bytes = new Uint8Array(length);
    bytes.set(new Uint8Array(view.buffer, view.byteOffset + offset, length));
    this.offset += length;
    return number === 0 ? bytes : new (VIEWS[number] as typeof Uint8Array)(bytes.buffer);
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
