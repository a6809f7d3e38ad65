// Small trees of plain data as bytes, several times faster than structured clone. The writer refuses whatever
// would not come back exactly as structured clone returns it. One writer's output goes, in order, to one reader.

export const UNDEFINED = 0;
export const NULL = 1;
export const FALSE = 2;
export const TRUE = 3;
export const INTEGER = 4;
export const FLOAT = 5;
export const STRING = 6;
export const ARRAY = 7;
export const OBJECT = 8;
export const DATE = 9;
export const BIGINT = 10;
export const MAP = 11;
export const SET = 12;
export const VIEW = 13;

/** In place of a key's number: the key follows, and gets the next number if there is one. */
export const NEW_KEY = 0xffff;
export const MOST_KEYS = 2048;
export const LONGEST_RECORD = 8192;

/** A `VIEW` is followed by its place here, its length in bytes, and those bytes. */
export const VIEWS = [
  Uint8Array,
  Int8Array,
  Uint8ClampedArray,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
  BigUint64Array,
  BigInt64Array,
] as const;
