const OBJECT_BYTES = 32;
const SLOT_BYTES = 8;
/** Of a longer collection, this many stand for all. */
const MOST_SAMPLED = 64;
const MOST_OBJECTS = 512;

/** Roughly what a value takes in memory, or in a message. It takes bounded time, calls no getter, and never throws. */
export function estimateBytes(value: unknown): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? 2 * value.length : SLOT_BYTES;
  try {
    return measure(value, new Set());
  } catch {
    return OBJECT_BYTES;
  }
}

function measure(value: unknown, seen: Set<object>): number {
  if (typeof value !== 'object' || value === null) return estimateBytes(value);
  if (seen.has(value)) return SLOT_BYTES;
  if (ArrayBuffer.isView(value)) return measure(value.buffer, seen);
  seen.add(value);
  if (value instanceof ArrayBuffer) return OBJECT_BYTES + value.byteLength;
  if (seen.size > MOST_OBJECTS) return OBJECT_BYTES;
  const [count, items] = itemsOf(value);
  let [sampled, bytes] = [0, 0];
  for (const item of items) {
    bytes += measure(item, seen);
    if (++sampled === MOST_SAMPLED) break;
  }
  return OBJECT_BYTES + (sampled === 0 ? 0 : (bytes * count) / sampled);
}

function itemsOf(value: object): [count: number, items: Iterable<unknown>] {
  if (Array.isArray(value)) return [value.length, value];
  if (value instanceof Map || value instanceof Set) return [value.size, value.values()];
  const keys = Object.keys(value);
  return [keys.length, keys.slice(0, MOST_SAMPLED).map((key) => Object.getOwnPropertyDescriptor(value, key)?.value)];
}
