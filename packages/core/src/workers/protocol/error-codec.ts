import {
  BRAND,
  CancelledError,
  DeadlockError,
  QueueFullError,
  RetryAfterError,
  ShutdownError,
  TimeoutError,
  WorkerCrashError,
  WorkerTerminationError,
} from '../../base/errors.ts';

/** A thrown value in a form that structured clone takes whole. Each error or `Headers` in it is plain data, listed in `errors`. */
export interface EncodedError {
  value: unknown;
  errors: Map<object, ErrorShape>;
}

interface ErrorShape {
  kind: string;
  /** Keys that were not enumerable. */
  hidden: string[];
}

type Fields = Record<string, unknown>;

const BUILT_IN = {
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
  AggregateError,
  DOMException,
};
const OURS = {
  CancelledError,
  DeadlockError,
  QueueFullError,
  RetryAfterError,
  ShutdownError,
  TimeoutError,
  WorkerCrashError,
  WorkerTerminationError,
};
const KINDS: Record<string, { prototype: object } | undefined> = { ...BUILT_IN, ...OURS };

const DROPPED = Symbol();
/** Causes can chain further than the stack is deep. */
const DEEPEST = 100;

/** Never throws. Structured clone alone would lose own fields and `errors`, and fail on one function anywhere. */
export function encodeError(thrown: unknown): EncodedError {
  const errors = new Map<object, ErrorShape>();
  const copies = new Map<object, unknown>();

  function copy(value: unknown, depth: number, isInInstance: boolean): unknown {
    if (typeof value === 'function' || typeof value === 'symbol' || depth > DEEPEST) return DROPPED;
    if (typeof value !== 'object' || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    if (tagOf(value) === '[object Headers]') {
      const pairs = [...(value as Iterable<unknown>)];
      copies.set(value, pairs);
      errors.set(pairs, { kind: 'Headers', hidden: [] });
      return pairs;
    }
    const isError = value instanceof Error || tagOf(value) === '[object Error]';
    const isInstance = !isError && !isPlain(value);
    if (isInstance) {
      copies.set(value, cloneOrDrop(value));
      // An instance such as a response is searched for what can cross. A stream, or one further in, leads everywhere.
      if (copies.get(value) !== DROPPED || isInInstance || 'pipe' in value) return copies.get(value);
    }
    const fields = (Array.isArray(value) ? [] : {}) as Fields;
    const visible = Object.keys(value);
    const keys = isError ? [...new Set(['name', 'message', 'stack', ...Object.getOwnPropertyNames(value)])] : visible;
    copies.set(value, fields);
    if (isError)
      errors.set(fields, { kind: kindOf(value as Error), hidden: keys.filter((key) => !visible.includes(key)) });
    for (const key of keys) {
      try {
        const field = isError && key === 'name' ? nameOf(value as Error) : (value as Fields)[key];
        const item = copy(field, depth + 1, isInInstance || isInstance);
        if (item !== DROPPED) define(fields, key, item, true);
      } catch {
        // A getter that throws is one more thing that cannot cross.
      }
    }
    return fields;
  }

  try {
    const value = copy(thrown, 0, false);
    if (value !== DROPPED) return { value, errors };
  } catch {
    // As above, for a revoked proxy.
  }
  return encodeError(new TypeError(`A ${typeof thrown} that cannot be cloned was thrown`));
}

export function decodeError({ value, errors }: EncodedError): unknown {
  const built = new Map<object, object>();

  function build(item: unknown): unknown {
    if (typeof item !== 'object' || item === null || !isPlain(item)) return item;
    if (built.has(item)) return built.get(item);
    const shape = errors.get(item);
    if (shape?.kind === 'Headers') return built.set(item, new Headers(item as [string, string][])).get(item);
    const target = shape ? blankError(shape.kind, item as Fields) : item;
    built.set(item, target);
    for (const [key, field] of Object.entries(item)) define(target, key, build(field), !shape?.hidden.includes(key));
    return target;
  }

  return build(value);
}

function blankError(kind: string, { message, name }: Fields): object {
  if (kind === 'DOMException') return new DOMException(message as string, name as string);
  return Object.setPrototypeOf(new Error(), (KINDS[kind] ?? Error).prototype);
}

function kindOf(error: Error): string {
  const brand = (error as { [BRAND]?: string })[BRAND];
  return (
    brand ??
    Object.entries(BUILT_IN).find(([, Kind]) => error instanceof Kind)?.[0] ??
    (Object.hasOwn(BUILT_IN, error.name) ? error.name : 'Error')
  );
}

/** A class cannot cross, so an error that only inherits a built-in name is named after its class. */
function nameOf(error: Error): unknown {
  const { name } = error;
  const isInherited = !Object.hasOwn(error, 'name') && (name === 'Error' || Object.hasOwn(BUILT_IN, name));
  const className = isInherited && !(error instanceof DOMException) && error.constructor?.name;
  return className || name;
}

/** Unlike `instanceof`, this works across realms, and does not make Node load its HTTP client. */
function tagOf(value: object): string {
  return Object.prototype.toString.call(value);
}

function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return Array.isArray(value) || prototype === Object.prototype || prototype === null;
}

function cloneOrDrop(value: object): unknown {
  try {
    return structuredClone(value);
  } catch {
    return DROPPED;
  }
}

/** Not an assignment, which a key named `__proto__` would turn into something else. */
function define(target: object, key: string, value: unknown, enumerable: boolean): void {
  Object.defineProperty(target, key, { value, enumerable, writable: true, configurable: true });
}
