import { cloneError, decodeError, encodeError } from '@fyflow/core/host';
import { parse, stringify } from 'devalue';

const REDUCERS = {
  Error: (value: unknown) => value instanceof Error && encodeError(value),
  Copy: (value: unknown) => typeof value === 'object' && value !== null && storableCopy(value),
};
const REVIVERS = { Error: decodeError, Copy: (copy: object) => copy };

function storableCopy(value: object): object | undefined {
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === null || Array.isArray(value)) return undefined;
  if (ArrayBuffer.isView(value)) return ownBytes(value);
  // devalue refuses an instance of a class, which crosses to a thread as a plain object.
  return Object.prototype.toString.call(value) === '[object Object]' ? { ...value } : undefined;
}

/** The rest of a view's buffer may be large, or be Node's pool, with other people's data in it. */
function ownBytes(view: ArrayBufferView): object | undefined {
  const { buffer, byteOffset, byteLength } = view;
  if (byteLength === buffer.byteLength) return undefined;
  const View = (Buffer.isBuffer(view) ? Uint8Array : view.constructor) as new (buffer: ArrayBufferLike) => object;
  return new View(buffer.slice(byteOffset, byteOffset + byteLength));
}

/** `what` names the value in the error, if it cannot be stored. */
export function encodeValue(what: string, value: unknown): string {
  try {
    return stringify(value, REDUCERS);
  } catch (cause) {
    throw cloneError(what, cause);
  }
}

export function checkSize(what: string, stored: string, option: string, maxBytes: number): void {
  const bytes = Buffer.byteLength(stored);
  if (bytes <= maxBytes) return;
  throw new RangeError(
    `The ${what} takes ${bytes} bytes when stored, and ${option} is ${maxBytes}. Pass a path or a key instead`,
  );
}

export function decodeValue<Value = unknown>(text: string): Value {
  return parse(text, REVIVERS) as Value;
}
