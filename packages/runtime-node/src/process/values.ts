import { builtin } from '../builtin.ts';

/**
 * The bytes of a message, which `deserialize` turns into what a thread would have been given. Throws for what a
 * thread would refuse, and for what exists in one process alone, such as shared memory, a `Blob` or a key.
 */
export function serialize(message: unknown, transfer?: readonly object[]): Buffer {
  // V8 alone would write some of the platform's objects as `{}`. After a clone, they are the only class instances left.
  const copy = structuredClone(message);
  checkCanLeave(copy);
  // Not `v8.serialize`, which keeps Buffers and parts views from their shared ArrayBuffer.
  const serializer = new (builtin('node:v8').Serializer)();
  serializer.writeHeader();
  serializer.writeValue(copy);
  // Moved buffers are emptied for the sender here too, so that a program behaves the same either way.
  if (transfer?.length) structuredClone(undefined, { transfer: transfer as ArrayBuffer[] });
  return serializer.releaseBuffer();
}

export function deserialize(bytes: Buffer): unknown {
  const deserializer = new (builtin('node:v8').Deserializer)(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}

function checkCanLeave(copy: unknown): void {
  const objects = new Set<object>([[copy]]);
  // A thrown value must always arrive, so it gives up what cannot cross.
  const thrown = new Set<object>(Array.isArray(copy) ? copy.filter(isEncodedError) : []);
  for (const object of objects) {
    for (const part of partsOf(object)) {
      if (typeof part !== 'object' || part === null) continue;
      if (canLeave(part)) {
        objects.add(part);
        if (thrown.has(object)) thrown.add(part);
      } else if (thrown.has(object)) drop(object, part);
      else {
        const kind = ArrayBuffer.isView(part) ? 'SharedArrayBuffer' : part.constructor.name;
        throw new TypeError(`A ${kind} cannot be sent to another process`);
      }
    }
  }
}

function isEncodedError(value: { errors?: unknown } | undefined): boolean {
  return value?.errors instanceof Map && Object.keys(value).join() === 'value,errors';
}

function partsOf(object: object): unknown[] {
  if (object instanceof Map || object instanceof Set) return [...object.keys(), ...object.values()];
  if (object instanceof Error) return [object.cause];
  return ArrayBuffer.isView(object) ? [] : Object.values(object);
}

function drop(holder: object, part: object): void {
  if (holder instanceof Map || holder instanceof Set) {
    for (const [key, value] of holder.entries()) if (key === part || value === part) holder.delete(key);
  }
  for (const key of Reflect.ownKeys(holder)) if (Reflect.get(holder, key) === part) Reflect.deleteProperty(holder, key);
}

function canLeave(object: object): boolean {
  if (Array.isArray(object) || Object.getPrototypeOf(object) === Object.prototype) return true;
  const types = builtin('node:util/types');
  if (ArrayBuffer.isView(object)) return types.isArrayBuffer(object.buffer);
  if (object instanceof Error) return !(object instanceof DOMException);
  return [types.isMap, types.isSet, types.isDate, types.isRegExp, types.isArrayBuffer, types.isBoxedPrimitive].some(
    (isKind) => isKind(object),
  );
}
