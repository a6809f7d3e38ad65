import { isProxy } from './is-proxy.ts';

type Container = Record<string, unknown> | unknown[] | Map<unknown, unknown> | Set<unknown>;

const MOST_IN_SMALL = 16;
const DEEPEST_SMALL = 4;

/**
 * Structured clone sends the whole buffer of a view, which may be large, or be Node's pool with other people's bytes in
 * it. This returns the message, or a copy in which each view that is the only way to its buffer has one of its own.
 */
export function trimViews<Message>(message: Message, transfer: readonly object[] = []): Message {
  try {
    if (!mayHoldPartOfBuffer(message as object, 0, new Set())) return message;
    const copies = trimmedViews(message as object, transfer);
    return copies.size === 0
      ? message
      : (copy(message, holdersOf(copies.keys(), message as object), copies) as Message);
  } catch {
    // A getter threw, a buffer is gone or the message is very deep. Structured clone will meet that too, and report it.
    return message;
  }
}

function isContainer(value: object): value is Container {
  if (isProxy?.(value)) return false;
  if (Array.isArray(value) || value instanceof Map || value instanceof Set) return true;
  // An instance of a class arrives as a plain object. A platform's own, such as a port, has a tag or a symbol as a key.
  if (Object.getPrototypeOf(value) === Object.prototype) return !(Symbol.iterator in value);
  return (
    Object.prototype.toString.call(value) === '[object Object]' && Object.getOwnPropertySymbols(value).length === 0
  );
}

/** A quick look at plain data, which spares most messages the walk. To remember each small object would cost more than to meet some twice. */
function mayHoldPartOfBuffer(value: object, depth: number, seen: Set<object>): boolean {
  if (ArrayBuffer.isView(value)) return value.byteLength !== value.buffer.byteLength;
  const isArray = Array.isArray(value);
  if (seen.size > 0 && seen.has(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype === Map.prototype || prototype === Set.prototype) {
    const collection = value as Map<unknown, unknown>;
    return mayHoldPartOfBuffer([[...collection.keys()], [...collection.values()]], depth, seen.add(value));
  }
  if (!isArray && prototype !== Object.prototype) return isContainer(value);
  if (depth > DEEPEST_SMALL || (isArray && value.length > MOST_IN_SMALL)) seen.add(value);
  let size = 0;
  if (isArray) {
    for (; size < value.length; size++) {
      const item: unknown = value[size];
      if (item === undefined && !(size in value)) return true;
      if (typeof item === 'object' && item !== null && mayHoldPartOfBuffer(item, depth + 1, seen)) return true;
    }
  } else {
    for (const key in value) {
      const item: unknown = value[key as never];
      if (++size === MOST_IN_SMALL) seen.add(value);
      if (typeof item === 'object' && item !== null && mayHoldPartOfBuffer(item, depth + 1, seen)) return true;
    }
  }
  return false;
}

/** Calls back for each way from one object to another. Returns the objects. */
function walk(message: object, onEdge?: (holder: object, held: object) => void): Set<object> {
  const objects = new Set<object>();
  const visit = (value: unknown, holder: object): void => {
    if (typeof value !== 'object' || value === null) return;
    onEdge?.(holder, value);
    if (objects.has(value)) return;
    objects.add(value);
    if (ArrayBuffer.isView(value) || !isContainer(value)) return;
    if (value instanceof Map)
      for (const entry of Map.prototype.entries.call(value)) for (const each of entry) visit(each, value);
    else if (value instanceof Set) for (const item of Set.prototype.values.call(value)) visit(item, value);
    else if (!Array.isArray(value)) for (const key in value) visit(value[key], value);
    else {
      let index = 0;
      for (; index < value.length && index in value; index++) visit(value[index], value);
      // Its holes may be a billion.
      if (index < value.length) for (const item of Object.values(value)) visit(item, value);
    }
  };
  visit(message, message);
  return objects;
}

function trimmedViews(message: object, transfer: readonly object[]): Map<unknown, unknown> {
  const objects = walk(message);
  /** Null for a buffer that has several views. */
  const views = new Map<ArrayBufferLike, ArrayBufferView | null>();
  for (const object of objects)
    if (ArrayBuffer.isView(object)) views.set(object.buffer, views.has(object.buffer) ? null : object);
  const copies = new Map<unknown, unknown>();
  for (const [buffer, view] of views) {
    if (view === null || view.byteLength === buffer.byteLength || !(buffer instanceof ArrayBuffer)) continue;
    if (objects.has(buffer) || transfer.includes(buffer)) continue;
    const name = (view as Uint8Array)[Symbol.toStringTag];
    copies.set(view, new globalThis[name](buffer.slice(view.byteOffset, view.byteOffset + view.byteLength)));
  }
  return copies;
}

/** The views and all that leads to them. Nothing else is copied, so it stays what an error or another opaque object may hold too. */
function holdersOf(views: Iterable<unknown>, message: object): Set<unknown> {
  const holders = new Map<unknown, object[]>();
  walk(message, (holder, held) => holders.get(held)?.push(holder) ?? holders.set(held, [holder]));
  const found = new Set(views);
  for (const held of found) for (const holder of holders.get(held) ?? []) found.add(holder);
  return found;
}

function copy(value: unknown, holders: Set<unknown>, copies: Map<unknown, unknown>): unknown {
  if (copies.has(value) || !holders.has(value)) return copies.get(value) ?? value;
  const twin =
    value instanceof Map
      ? new Map()
      : value instanceof Set
        ? new Set()
        : Array.isArray(value)
          ? new Array(value.length)
          : Object.create(null);
  const inner = (item: unknown): unknown => copy(item, holders, copies);
  copies.set(value, twin);
  if (value instanceof Map) Map.prototype.forEach.call(value, (item, key) => twin.set(inner(key), inner(item)));
  else if (value instanceof Set) Set.prototype.forEach.call(value, (item) => twin.add(inner(item)));
  else for (const [key, item] of Object.entries(value as object)) twin[key] = inner(item);
  return twin;
}
