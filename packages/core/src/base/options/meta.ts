import { record, refuse } from '../check.ts';

/** What a task's `meta` may hold. */
export type MetaValue =
  string | number | boolean | null | undefined | readonly MetaValue[] | { readonly [name: string]: MetaValue };

/** Small plain data about a task, such as the id of its request. */
export type Meta = { readonly [name: string]: MetaValue };

const MOST_CHARACTERS = 4096;

/** Returns a frozen copy, which tasks can share and which stays as small and plain as it was. */
export function checkMeta(name: string, value: unknown): Meta {
  const text = JSON.stringify(record(name, value), function (this: Record<string, unknown>, key: string) {
    const item = this[key];
    const isPlain =
      typeof item === 'object'
        ? item === null || Array.isArray(item) || isPlainObject(item)
        : typeof item !== 'number'
          ? ['string', 'boolean', 'undefined'].includes(typeof item)
          : Number.isFinite(item);
    return isPlain
      ? item
      : refuse(
          key === '' ? name : `"${key}" in ${name}`,
          item,
          'text, a finite number, true, false, null, an array or a plain object',
        );
  });
  if (text.length > MOST_CHARACTERS)
    throw new RangeError(`${name} must take at most ${MOST_CHARACTERS} characters as JSON, got ${text.length}`);
  return JSON.parse(text, (_, item) => Object.freeze(item));
}

/** A child has its parent's, with its own laid over that. */
export function inheritMeta<Options extends { meta?: Meta }>(options: Options, meta: Meta | undefined): Options {
  return meta === undefined
    ? options
    : { ...options, meta: options?.meta == null ? meta : { ...meta, ...record('meta', options.meta) } };
}

/** Of any realm. */
function isPlainObject(value: object): boolean {
  return Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;
}
