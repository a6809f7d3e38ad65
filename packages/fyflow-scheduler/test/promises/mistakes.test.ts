import {
  ConcurrentLimitGroup,
  FyflowScheduler,
  KeyedConcurrentLimitGroup,
  KeyedRateLimitGroup,
  RateLimitGroup,
  ShutdownError,
  UnitGroup,
  WorkerManager,
} from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { inBothModes, rejection, schedulerOf, start } from '../support/harness.ts';
import { taskOf } from '../support/tasks.ts';

const NOT_DURATIONS = [Number.NaN, -1, -Infinity, '5'];
const NOT_COUNTS = [...NOT_DURATIONS, 1.5];
const NOT_SIZES = [...NOT_COUNTS, 0];
const NOT_FLAGS = ['false', 1];
const NOT_LISTS = ['cpu', 7];
const WINDOWS = [{ limit: 2, windowMs: 1000 }];

/** The error names the option, what was expected and the value. */
function refusal(name: string, value: unknown): RegExp {
  return new RegExp(`${name}.* must be .+, got "?${value}"?$`);
}

const RETRY_POLICY = {
  maxRetries: NOT_COUNTS,
  backoffMs: [...NOT_DURATIONS, Infinity],
  factor: NOT_DURATIONS,
  maxBackoffMs: NOT_DURATIONS,
  jitter: [...NOT_DURATIONS, 2],
  retryIf: [true],
  maxDeferrals: NOT_COUNTS,
};

const CALLS: [string, (options) => unknown, Record<string, unknown[]>][] = [
  [
    'new WorkerManager',
    (options) => new WorkerManager('./worker.js', options),
    {
      maxThreads: NOT_SIZES,
      minThreads: [...NOT_COUNTS, Infinity],
      maxConcurrentTasks: NOT_SIZES,
      inline: NOT_FLAGS,
      config: [7],
      groups: NOT_LISTS,
      residentGroups: NOT_LISTS,
      residentTurnMs: NOT_DURATIONS,
      idleTimeout: NOT_DURATIONS,
      requeueFailedTasks: NOT_FLAGS,
      maxWorkerRestarts: NOT_COUNTS,
      reviveAfterMs: NOT_DURATIONS,
      setupTimeoutMs: NOT_DURATIONS,
      teardownTimeoutMs: NOT_DURATIONS,
      cancelGraceMs: NOT_DURATIONS,
      maxTasksPerWorker: NOT_SIZES,
      maxQueued: NOT_COUNTS,
      timeoutMs: NOT_DURATIONS,
      queueTimeoutMs: NOT_DURATIONS,
      retryPolicy: [3],
      resourceLimits: [64],
      execArgv: NOT_LISTS,
      env: ['A=1'],
    },
  ],
  ['WorkerManager.inline', (options) => WorkerManager.inline(() => {}, options), { maxConcurrentTasks: NOT_SIZES }],
  ["a pool's retryPolicy", (retryPolicy) => new WorkerManager('./worker.js', { retryPolicy }), RETRY_POLICY],
  [
    'resourceLimits',
    (resourceLimits) => new WorkerManager('./worker.js', { resourceLimits }),
    { maxOldGenerationSizeMb: NOT_DURATIONS, stackSizeMb: NOT_DURATIONS },
  ],
  [
    'new FyflowScheduler',
    (options) => new FyflowScheduler({ work: WorkerManager.inline(() => {}) }, {}, options),
    { maxCompletedTasks: NOT_COUNTS, periodicRetryIntervalMs: [...NOT_DURATIONS, 0] },
  ],
  ['new FyflowTask', (options) => taskOf('t', 0, options), { optional: NOT_FLAGS, handleRejection: NOT_FLAGS }],
  ["a task's retryPolicy", (retryPolicy) => taskOf('t', 0, { retryPolicy }), RETRY_POLICY],
  ['addTask', (options) => idle().addTask(taskOf('t'), options), { createPromise: NOT_FLAGS }],
  ['addTasks', (options) => idle().addTasks([taskOf('t')], options), { createPromise: NOT_FLAGS }],
  ['cancel', (options) => idle().cancel('t', options), { descendants: NOT_FLAGS }],
  [
    'map',
    (options) => idle().map('work', [0], options).next(),
    { lookahead: NOT_SIZES, ordered: NOT_FLAGS, settled: NOT_FLAGS, each: [7], timeoutMs: NOT_DURATIONS },
  ],
  ['shutdown', (options) => idle().shutdown(options), { drain: ['all', 0], timeoutMs: NOT_DURATIONS }],
  [
    'new RateLimitGroup',
    (options) => new RateLimitGroup(WINDOWS, options),
    { hold: ['end'], minSpacingMs: NOT_DURATIONS, id: [true] },
  ],
  [
    'new KeyedRateLimitGroup',
    (options) => new KeyedRateLimitGroup(WINDOWS, options),
    { keyFrom: ['host'], windowsFor: [7], idleKeyTtlMs: NOT_DURATIONS },
  ],
  [
    'new KeyedConcurrentLimitGroup',
    (options) => new KeyedConcurrentLimitGroup(1, options),
    { keyFrom: ['host'], limitFor: [7] },
  ],
];

function idle() {
  return schedulerOf({ work: WorkerManager.inline(() => 'ran') }, { two: new ConcurrentLimitGroup(2) });
}

describe.each(CALLS)('%s', (_, call, options) => {
  const attempt = async (given) => call(given);

  test.each(Object.entries(options))('refuses a bad %s', async (name, values) => {
    for (const value of values) await expect(attempt({ [name]: value })).rejects.toThrow(refusal(name, value));
  });

  test('refuses a mistyped option, and lists the real ones', async () => {
    const { message } = await rejection(attempt({ mistyped: 1 }));
    expect(message).toContain('mistyped');
    for (const name of Object.keys(options)) expect(message).toContain(name);
  });
});

test.each(
  Object.entries({
    id: [true, Number.NaN],
    limitKey: [true, Number.NaN],
    workerGroups: NOT_LISTS,
    cost: [3],
    priority: [Number.NaN, 'high'],
    retryPolicy: [3],
    signal: [true],
    timeoutMs: NOT_DURATIONS,
    queueTimeoutMs: NOT_DURATIONS,
    delayMs: [...NOT_DURATIONS, Infinity],
    dedupeKey: [true],
    transfer: [7],
  }),
)('a bad %s makes addTask throw and run reject, and nothing is counted', async (name, values) => {
  const scheduler = idle();
  for (const value of values) {
    expect(() => scheduler.addTask(taskOf('t', 0, { [name]: value }))).toThrow(refusal(name, value));
    await expect(scheduler.run('work', 0, { [name]: value })).rejects.toThrow(refusal(name, value));
  }
  expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 0, failed: 0 });
});

test.each([
  ['an unknown group', { workerGroups: ['nope'] }, /"nope".*two/],
  ['a group named as a method of Object', { workerGroups: ['constructor'] }, /"constructor".*two/],
  ['a cost for an unknown group', { cost: { nope: 1 } }, /nope/],
  ['a cost that can never fit', { workerGroups: ['two'], cost: { two: 3 } }, /two.*3|3.*two/],
  ['a negative cost', { workerGroups: ['two'], cost: { two: -1 } }, refusal('cost.two', -1)],
  ['a cost of NaN', { workerGroups: ['two'], cost: { two: Number.NaN } }, refusal('cost.two', Number.NaN)],
])('%s makes addTask throw and run reject', async (_, options, message) => {
  const scheduler = idle();
  expect(() => scheduler.addTask(taskOf('t', 0, options))).toThrow(message);
  await expect(scheduler.run('work', 0, options)).rejects.toThrow(message);
});

test.each([
  ['new ConcurrentLimitGroup', 'limit', (limit) => new ConcurrentLimitGroup(limit)],
  ['new KeyedConcurrentLimitGroup', 'limit', (limit) => new KeyedConcurrentLimitGroup(limit)],
  ['setLimit', 'limit', (limit) => new ConcurrentLimitGroup(1).setLimit(limit)],
  ['setLimit for a key', 'limit', (limit) => new KeyedConcurrentLimitGroup(1).setLimit(limit, 'k')],
  ['a window', 'limit', (limit) => new RateLimitGroup([{ limit, windowMs: 1 }])],
  ['a window', 'windowMs', (windowMs) => new KeyedRateLimitGroup([{ limit: 1, windowMs }])],
  ['setWindows', 'windowMs', (windowMs) => new RateLimitGroup(WINDOWS).setWindows([{ limit: 1, windowMs }])],
  ['new RateLimitGroup', 'windows', (windows) => new RateLimitGroup(windows)],
  ['pause', 'pause', (ms) => new RateLimitGroup(WINDOWS).pause(ms)],
  ['new UnitGroup', 'units', (units) => new UnitGroup(units)],
])('%s refuses a bad %s', (_, name, call) => {
  for (const value of NOT_DURATIONS) expect(() => call(value)).toThrow(refusal(name, value));
});

test.each([
  [
    'a pool that names an unknown group',
    () => [{ work: WorkerManager.inline(() => {}, { groups: ['nope'] }) }],
    /nope/,
  ],
  ['a pool that is no WorkerManager', () => [{ work: {} }], /work.*WorkerManager/],
  ['a group that is no group', () => [{ work: WorkerManager.inline(() => {}) }, { cpu: 4 }], /cpu/],
])('a scheduler refuses %s', (_, args, message) => {
  expect(() => new FyflowScheduler(...args())).toThrow(message);
});

test('a pool that a scheduler refused can be given to the next one', async () => {
  const good = WorkerManager.inline(() => 'ran');
  const bad = WorkerManager.inline(() => {}, { groups: ['nope'] });
  expect(() => new FyflowScheduler({ good, bad })).toThrow(/nope/);
  expect(await schedulerOf({ good }).run('good', 0)).toBe('ran');
});

inBothModes('after shutdown()', ({ inline }) => {
  test('every way to submit gives a ShutdownError', async () => {
    const { scheduler } = start(() => {}, { inline });
    await scheduler.shutdown();
    expect(() => scheduler.addTask(taskOf('t'))).toThrow(ShutdownError);
    expect(() => scheduler.addTasks([taskOf('t')])).toThrow(ShutdownError);
    await expect(scheduler.run('work', 0)).rejects.toThrow(ShutdownError);
    await expect((async () => scheduler.map('work', [0]).next())()).rejects.toThrow(ShutdownError);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 0, failed: 0 });
  });
});
