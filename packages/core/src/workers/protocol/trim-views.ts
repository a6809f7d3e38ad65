import { isProxy } from './is-proxy.ts';

type Container = Record<string, unknown> | unknown[] | Map<unknown, unknown> | Set<unknown>;

/**
 * Structured clone sends the whole buffer of a view, which may be large, or be Node's pool with other people's bytes in
 * it. This returns the message, or a copy in which each view that is the only way to its buffer has one of its own.
 */
export function trimViews<Message>(message: Message, transfer: readonly object[] = []): Message {
  try {
    const copies = trimmedViews(message as object, transfer);
    return copies.size === 0 ? message : (copy(message, copies) as Message);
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

function trimmedViews(message: object, transfer: readonly object[]): Map<unknown, unknown> {
  const objects = new Set<object>();
  /** Null for a buffer that has several views. */
  const views = new Map<ArrayBufferLike, ArrayBufferView | null>();
  const visit = (value: unknown): void => {
    if (typeof value !== 'object' || value === null || objects.has(value)) return;
    objects.add(value);
    if (ArrayBuffer.isView(value)) views.set(value.buffer, views.has(value.buffer) ? null : value);
    else if (!isContainer(value)) return;
    else if (value instanceof Map) for (const entry of value) entry.forEach(visit);
    else if (value instanceof Set || Array.isArray(value)) value.forEach(visit);
    else for (const key in value) visit(value[key]);
  };
  visit(message);
  const copies = new Map<unknown, unknown>();
  for (const [buffer, view] of views) {
    if (view === null || view.byteLength === buffer.byteLength || !(buffer instanceof ArrayBuffer)) continue;
    if (objects.has(buffer) || transfer.includes(buffer)) continue;
    const name = (view as Uint8Array)[Symbol.toStringTag];
    copies.set(view, new globalThis[name](buffer.slice(view.byteOffset, view.byteOffset + view.byteLength)));
  }
  return copies;
}

function copy(value: unknown, copies: Map<unknown, unknown>): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (copies.has(value) || !isContainer(value)) return copies.get(value) ?? value;
  const twin =
    value instanceof Map
      ? new Map()
      : value instanceof Set
        ? new Set()
        : Array.isArray(value)
          ? new Array(value.length)
          : Object.create(null);
  copies.set(value, twin);
  if (value instanceof Map) for (const [key, item] of value) twin.set(copy(key, copies), copy(item, copies));
  else if (value instanceof Set) for (const item of value) twin.add(copy(item, copies));
  else for (const [key, item] of Object.entries(value)) twin[key] = copy(item, copies);
  return twin;
}
