/** Takes a value as the user gave it, and returns it in its checked form or throws. */
export type Check<T> = (name: string, value: unknown) => T;

export type Checks<T> = { [K in keyof T]-?: Check<T[K]> };

export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return value.length === 0 ? 'an empty array' : 'an array';
  if (value instanceof Map || value instanceof Set) return `a ${value.constructor.name}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function refuse(name: string, value: unknown, expected: string): never {
  const Refusal = typeof value === 'number' ? RangeError : TypeError;
  throw new Refusal(`${name} must be ${expected}, got ${show(value)}`);
}

export function checkThat<T>(expected: string, accepts: (value: unknown) => boolean): Check<T> {
  return (name, value) => (accepts(value) ? (value as T) : refuse(name, value, expected));
}

export function checkNumber(expected: string, accepts: (value: number) => boolean): Check<number> {
  return checkThat(expected, (value) => typeof value === 'number' && accepts(value));
}

export const count = checkNumber('a whole number, 0 or more', (n) => n >= 0 && Math.floor(n) === n);
export const size = checkNumber('a whole number, 1 or more', (n) => n >= 1 && Math.floor(n) === n);
export const amount = checkNumber('a finite number, 0 or more', (n) => n >= 0 && n < Infinity);
export const duration = checkNumber('a number of milliseconds, 0 or more', (n) => n >= 0);
export const delay = checkNumber('a finite number of milliseconds, 0 or more', (n) => n >= 0 && n < Infinity);
export const period = checkNumber('a finite number of milliseconds above 0', (n) => n > 0 && n < Infinity);
export const timeLimit = checkNumber('a number of milliseconds above 0', (n) => n > 0);
export const flag = checkThat<boolean>('true or false', (value) => typeof value === 'boolean');

export const record = checkThat<Record<string, unknown>>(
  'an object',
  (value) => typeof value === 'object' && value !== null && !(Symbol.iterator in value),
);

export function callback<T>(name: string, value: unknown): T {
  return typeof value === 'function' ? (value as T) : refuse(name, value, 'a function');
}

/** For a function whose answer is used at once. A promise would be taken for a yes. */
export function syncCallback<T>(name: string, value: unknown): T {
  if (callback<object>(name, value).constructor.name === 'AsyncFunction')
    throw new TypeError(`${name} must not be async: its answer is needed at once`);
  return value as T;
}

/** Ids and keys often come from a database, so a number names the same thing as its digits. */
export function label(name: string, value: unknown): string {
  if (typeof value === 'string' && value !== '') return value;
  return Number.isFinite(value) || typeof value === 'bigint'
    ? String(value)
    : refuse(name, value, 'a non-empty string');
}

export function labels(name: string, value: unknown): string[] {
  if (!Array.isArray(value)) refuse(name, value, 'an array of strings');
  return value.map((item, index) => label(`${name}[${index}]`, item));
}

export function amounts(name: string, value: unknown): Record<string, number> {
  const checked: Record<string, number> = Object.create(null);
  for (const [id, n] of Object.entries(record(name, value))) checked[id] = amount(`${name}.${id}`, n);
  return checked;
}

export function oneOf<const T extends unknown[]>(...allowed: T): Check<T[number]> {
  return checkThat(`one of ${allowed.map(show).join(', ')}`, (value) => allowed.includes(value));
}

export function unknownName(what: string, name: unknown, known: Iterable<string>): TypeError {
  return new TypeError(`Unknown ${what} ${show(name)}. Expected one of: ${[...known].join(', ') || '(none)'}`);
}

/** Checks each option that is given and leaves out the rest, so that the result can be spread over defaults. */
export function checkOptions<T>(what: string, options: unknown, checks: Checks<T>): Partial<T> {
  const checked: Partial<T> = {};
  for (const [name, value] of Object.entries(record(`${what} options`, options ?? {}))) {
    if (!Object.hasOwn(checks, name)) throw unknownName(`${what} option`, name, Object.keys(checks));
    if (value != null) checked[name as keyof T] = checks[name as keyof T](name, value);
  }
  return checked;
}
