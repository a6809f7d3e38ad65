// The module of the contract's cases. Its pool is named `work`, and it imports nothing.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const aborted = ({ signal }) =>
  new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', resolve)));

let config;
let notes;

export function setup(given) {
  if (given.setupError) throw new RangeError(given.setupError);
  config = given;
  notes = [];
}

export function teardown() {
  if (config.teardownError) throw new RangeError(config.teardownError);
}

export default (input) => ['default', input];

export const echo = (input) => input;
export const where = (_, { workerId }) => workerId;
export const configured = () => config;
export const note = (input) => notes.push(input);
export const noted = () => notes;
export const double = (inputs) => inputs.map((n) => 2 * n);
export const negate = (inputs) => inputs.map((n) => -n);

export function raise(message) {
  throw new RangeError(message);
}

export function terminate(options, context) {
  context.terminateWithError(new Error('worn out'), options);
}

export async function hold(_, context) {
  context.emit('began');
  await aborted(context);
  notes.push('aborted');
}

export function spin() {
  for (const end = Date.now() + 3000; Date.now() < end; );
}

export async function* count({ to, failAt, failsOnce }, { attempt }) {
  try {
    for (let n = 0; n < to; n++) {
      if (n === failAt && !(failsOnce && attempt > 1)) throw new RangeError(`failed at ${n}`);
      notes[0] = n + 1;
      yield n;
    }
  } finally {
    notes[1] = 'finally';
  }
}

export function* letters(text) {
  yield* text;
}

export async function generatorLater(text) {
  return letters(text);
}

export function* buffers(length, context) {
  for (let n = 0; n < length; n++) {
    const bytes = new Uint8Array(2 ** 20).fill(n);
    notes[0] = n + 1;
    yield context.transfer(bytes, [bytes.buffer]);
    notes[1] = bytes.length;
  }
}

export function* uncloneable() {
  yield 1;
  yield { callback() {} };
}

export function readable(chunks) {
  return new ReadableStream({
    start: (controller) => chunks.forEach((chunk) => void controller.enqueue(chunk)),
    cancel: () => void notes.push('cancelled'),
  });
}

export async function* yieldThenTerminate(_, context) {
  yield 1;
  await sleep(1);
  terminate(undefined, context);
  await aborted(context);
}

/** Awaits one child, in any pool. */
export function call({ pool = 'work', input, ...options }, context) {
  context.emit('began');
  return context.run(pool, input, options);
}

export async function outcomeOf(child, context) {
  return call(child, context).catch((error) => `${error.name}: ${error.message}`);
}

export async function callEach(children, context) {
  return Promise.all(children.map((child) => call(child, context)));
}

export async function callInTurn(children, context) {
  const results = [];
  for (const child of children) results.push(await call(child, context));
  return results;
}

export function callAndLeave(child, context) {
  call(child, context);
}

export async function callAndAbort(_, context) {
  const controller = new AbortController();
  const child = context.run('work', null, { fn: 'hold', signal: controller.signal });
  await sleep(1);
  controller.abort('enough');
  return child.catch((error) => [error.name, error.cause]);
}

export async function giveBuffer(_, context) {
  const bytes = Uint8Array.of(1, 2, 3);
  const back = await context.run('work', bytes, { fn: 'echo', transfer: [bytes.buffer] });
  return [[...back], bytes.length];
}

export async function fibonacci({ n, options }, context) {
  if (n < 2) return n;
  const child = (m) =>
    context.run('work', { n: m, options }, { fn: 'fibonacci', ...options, dedupeKey: options?.dedupeKey && `${m}` });
  const [a, b] = await Promise.all([child(n - 1), child(n - 2)]);
  return a + b;
}

export const granted = (_, { grants }) => grants;
