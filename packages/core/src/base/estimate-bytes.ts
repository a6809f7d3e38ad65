const OBJECT_BYTES = 32;
const SLOT_BYTES = 8;
/** No caller cares how far beyond this a value is. */
const PLENTY_BYTES = 64 * 2 ** 20;

/** Roughly what a value takes in memory, or in a message. It costs less than a copy would, calls no getter, and never throws. */
export function estimateBytes(value: unknown): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? 2 * value.length : SLOT_BYTES;
  // A set's iterator also reaches what is added meanwhile, so depth takes no stack.
  const objects = new Set<object>([value]);
  let bytes = 0;
  const add = (part: unknown): void => {
    if (typeof part === 'object' && part !== null) objects.add(part);
    else bytes += estimateBytes(part);
  };
  try {
    for (const object of objects) {
      bytes += OBJECT_BYTES;
      if (bytes > PLENTY_BYTES) break;
      if (ArrayBuffer.isView(object)) add(object.buffer);
      else if (object instanceof ArrayBuffer) bytes += object.byteLength;
      else if (object instanceof Map) for (const entry of object) entry.forEach(add);
      else if (object instanceof Set || Array.isArray(object)) object.forEach(add);
      else
        for (const key of Object.getOwnPropertyNames(object)) add(Object.getOwnPropertyDescriptor(object, key)?.value);
    }
  } catch {
    // A revoked proxy, whose copy will fail too.
  }
  return bytes;
}
