function show(value) {
  return JSON.stringify(value, (_, item) => {
    if (item === undefined || typeof item === 'bigint' || item instanceof Error) return `<${item}>`;
    if (typeof item !== 'object' || item === null || Array.isArray(item)) return item;
    if (Symbol.iterator in item) return { [item.constructor.name]: [...item] };
    return Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

export function ok(condition, claim) {
  if (!condition) throw new Error(`Expected that ${claim}`);
}

/** Compares trees of data. */
export function equal(actual, expected) {
  if (show(actual) !== show(expected)) throw new Error(`Expected ${show(expected)}, got ${show(actual)}`);
}

/** Resolves to what the promise rejects with, which has to be of this class and match this pattern, if given. */
export async function rejects(promise, Kind, pattern) {
  const reason = await promise.then(
    (value) => Promise.reject(new Error(`Expected a rejection, got ${show(value)}`)),
    (thrown) => thrown,
  );
  if (Kind) ok(reason instanceof Kind, `${show(reason)} is a ${Kind.name}`);
  if (pattern) matches(reason.message, pattern);
  return reason;
}

export function matches(text, pattern) {
  ok(pattern.test(text), `${show(text)} matches ${pattern}`);
}
