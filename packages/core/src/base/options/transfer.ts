import { refuse } from '../check.ts';

/** The list that `postMessage` wants. A view of part of a buffer is copied instead: others may use the rest. */
export function transferList(name: string, value: unknown): object[] {
  if (!Array.isArray(value)) refuse(name, value, 'an array of buffers');
  const list = new Set<object>();
  for (const item of value) {
    if (typeof item !== 'object' || item === null) refuse(`Each item of ${name}`, item, 'a buffer');
    if (!ArrayBuffer.isView(item)) list.add(item);
    else if (item.buffer instanceof ArrayBuffer && item.byteLength === item.buffer.byteLength) list.add(item.buffer);
  }
  return [...list];
}
