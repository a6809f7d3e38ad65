import * as fc from 'fast-check';

/** A value that is listed more often comes more often. A failing history shrinks towards the first. */
const pick = fc.constantFrom;
const mostly = (usual, ...others) => pick(...others.flatMap(() => [usual, usual, usual]), ...others);
const rarely = (usual, ...others) => pick(...others.flatMap(() => Array(9).fill(usual)), ...others);
const record = (model) => fc.record(model, { noNullPrototype: true }) as fc.Arbitrary<any>;
const list = (item, minLength: number, maxLength: number) => fc.array(item, { minLength, maxLength, size: 'max' });
/** Which pool, task, thread or group, counted round however many there are. */
const index = fc.nat(11);
/** One bit for each group. */
const groupSet = pick(0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7);

const group = record({
  kind: pick('concurrent', 'concurrent', 'rate', 'keyedConcurrent', 'keyedRate', 'units', 'custom'),
  limit: pick(1, 2, 3, 3, 4),
  windowsMs: pick([20], [50], [10, 40]),
  hold: pick('run', 'start', 'finish'),
  minSpacingMs: mostly(0, 4),
});

const steadyPool = {
  kind: pick('inline', 'shared memory', 'messages'),
  canPoll: fc.boolean(),
  groups: mostly(0, 1, 2, 4),
  residentUnits: rarely(0, 1, 1, 2),
  maxThreads: pick(1, 2, 3),
  maxConcurrentTasks: pick(1, 1, 2, 3),
};

const pool = record({
  ...steadyPool,
  minThreads: mostly(0, 1),
  idleTimeout: pick(0, 30, 5000),
  requeueFailedTasks: mostly(true, false),
  maxWorkerRestarts: pick(3, 1, 0),
  reviveAfterMs: pick(200, 200, 0),
  cancelGraceMs: pick(20, 0, 100),
  maxTasksPerWorker: rarely(undefined, 1, 3),
  maxQueued: rarely(undefined, 0, 3),
  /** What each build does, in turn. Later ones work at once. */
  builds: list(mostly('works', 'slow', 'slow', 'throws', 'throws', 'hangs', 'dies', 'terminates'), 0, 4),
  teardown: mostly('works', 'slow', 'throws', 'hangs'),
});

const attempt = record({
  /** Milliseconds, or until a `finish` step. */
  takes: pick('no time', 'a microtask', 1, 3, 10, 40, 'for ever', 'its children'),
  /** Whether it keeps its thread from all else, if it takes milliseconds. */
  blocks: mostly(false, true),
  ends: pick('returns', 'returns', 'returns', 'returns', 'throws', 'throws', 'defers', 'dies', 'terminates', 'retires'),
  obeysAbort: fc.boolean(),
  also: mostly(undefined, 'spawns', 'spawns late', 'refunds', 'overspends', 'reports'),
});

const needs = {
  pool: index,
  groups: groupSet,
  keys: pick(['a'], ['a'], ['b'], ['c'], ['a', 'b']),
  cost: pick(1, 1, 1, 2, 3, 0),
};

const task = record({
  ...needs,
  via: pick('addTask', 'run', 'run without id', 'optional'),
  priority: mostly(0, 1, -1),
  maxRetries: pick(0, 0, 1, 2),
  backoffMs: pick(0, 15),
  delayMs: rarely(0, 5, 30),
  timeoutMs: mostly(undefined, 5, 25),
  queueTimeoutMs: rarely(undefined, 10, 60),
  isDeduped: rarely(false, true, true),
  signal: rarely(undefined, 0, 1),
  /** Later attempts return at once. */
  attempts: list(attempt, 0, 3),
});

const step = (name: string, weight: number, model = {}) => ({
  weight,
  arbitrary: record({ do: fc.constant(name), ...model }),
});

/** What a program can do, also from a listener. */
const calls = [
  step('submit', 30, { task, copies: pick(1, 1, 1, 2, 3, 6) }),
  step('cancel', 6, { task: index, descendants: mostly(false, true) }),
  step('abort', 1, { signal: pick(0, 1) }),
  step('cancelAll', 1),
  step('pause', 2, { pool: index }),
  step('resume', 3, { pool: index }),
  step('setLimit', 4, { group: index, limit: pick(1, 0, 2, 4), key: pick(undefined, 'a') }),
  step('pauseGroup', 2, { group: index, ms: pick(10, 45), key: pick(undefined, 'a') }),
  step('restartWorker', 2, { pool: index, worker: index }),
  step('updateWorkerConfig', 1, { pool: index, worker: index }),
  step('shutdown', 1, { drain: pick(true, true, 'running', false), timeoutMs: mostly(undefined, 30) }),
];

const steps = fc.oneof(
  ...calls,
  step('wait', 20, { ms: pick(1, 4, 10, 25, 60, 250, 1100, 2500), areTimersLate: rarely(false, true) }),
  step('map', 3, {
    task,
    items: pick(1, 4, 9),
    lookahead: pick(1, 3, 8),
    ordered: fc.boolean(),
    settled: fc.boolean(),
    isAsync: fc.boolean(),
    breaksAfter: mostly(Infinity, 2),
  }),
  step('burst', 2, { task }),
  step('finish', 6, { run: index }),
  step('crash', 3, { thread: index }),
  step('terminate', 1, { worker: index, restartDelay: pick(undefined, 20) }),
  step('stall', 5, { thread: index, part: pick('host', 'thread', 'kill') }),
  step('tellHost', 2, { thread: index }),
  step('unstall', 3, { thread: index }),
  step('breakGroup', 1, { group: index, method: pick('canRun', 'onStart'), times: pick(1, 4) }),
);

export const SCHEDULER_EVENTS = [
  'task.running',
  'task.completed',
  'task.failed',
  'task.retrying',
  'task.cancelled',
  'task.progress',
  'task.spawn_request',
  'scheduler.completed',
  'scheduler.error',
];
const POOL_EVENTS = [
  'task.started',
  'task.requeue_required',
  'worker.failed',
  'worker.self_terminated',
  'worker.restart_limit_exceeded',
  'worker.initialization.started',
  'worker.initialization.completed',
  'worker.initialization.failed',
  'worker.setup.completed',
  'worker.teardown.started',
  'worker.teardown.completed',
];

const listener = record({
  event: pick('task.running', ...SCHEDULER_EVENTS, ...POOL_EVENTS),
  skips: pick(0, 1, 3),
  times: pick(1, 3),
  step: fc.oneof(step('throw', 10), ...calls.map((call) => ({ ...call, weight: Math.min(call.weight, 6) }))),
});

/** Anything may happen, and then the faults stop. */
export const troubledHistory = record({
  groups: list(group, 0, 3),
  pools: list(pool, 1, 2),
  /** With no listener at all the library takes shorter paths, and the judge sees only workers, groups and promises. */
  isHeard: rarely(true, false),
  listeners: list(listener, 0, 3),
  /** A hasty step is followed by the next in the same turn of the event loop. */
  steps: list(record({ step: steps, isHasty: mostly(false, true) }), 0, 40),
  /** Whether limits, pauses and pools are put right before the shutdown, or left for it to deal with. */
  isMended: fc.boolean(),
  changesLimits: fc.constant(true),
});

/** A task that is cheaper than a whole batch would wait for all of it, as a lane stays in order while it moves. */
const atLeastOne = (each) =>
  each.step.task?.cost === 0 ? { ...each, step: { ...each.step, task: { ...each.step.task, cost: 1 } } } : each;

/** The same, for threads that have been streaming under limits with room to spare, and so are sent tasks ahead with permits. */
export const streamingHistory = fc
  .tuple(
    troubledHistory,
    list(fc.tuple(group, pick(3, 5, 12, 40)), 1, 3),
    list(
      record({
        ...needs,
        groups: pick(1, 1, 1, 3, 7),
        attempt: mostly(undefined, 0, 1, 2),
        takes: pick('no time', 1, 3),
      }),
      1,
      4,
    ),
    list(attempt, 3, 3),
  )
  .map(([{ pools, steps: later, ...setting }, groups, batches, attempts]) => {
    const first = {
      ...pools[0],
      kind: 'shared memory',
      maxConcurrentTasks: 1,
      maxTasksPerWorker: undefined,
      maxQueued: undefined,
      builds: [],
    };
    const batch = (spec, copies: number) => ({ step: submit({ ...spec, cost: 1, pool: 0, via: 'run' }, copies) });
    const start = batches.flatMap(({ takes, attempt: odd, ...spec }) => [
      batch({ ...spec, attempts: [{ takes }] }, 24),
      batch({ ...spec, attempts: attempts.slice(odd ?? 3) }, 1),
      batch({ ...spec, attempts: [{ takes }] }, 8),
    ]);
    return {
      ...setting,
      groups: groups.map(([each, limit]) => ({ ...each, limit })),
      pools: [first, ...pools.slice(1)],
      steps: [...start, { step: wait(12) }, ...later.slice(0, 20).map(atLeastOne)],
    };
  });

const steadySetting = {
  groups: list(group, 1, 3),
  pools: list(record({ ...steadyPool, idleTimeout: mostly(5000, 3) }), 1, 3),
  /** Whether each pool has a scheduler of its own. They all share the groups. */
  isSplit: mostly(false, true),
};
const streams = list(
  record({
    ...needs,
    cost: mostly(1, 2),
    takes: pick(3, 5, 7, 11, 90),
    blocks: mostly(false, true),
    width: pick(2, 4),
  }),
  1,
  4,
);
const latecomer = record({ ...needs, groups: fc.nat(7), cost: pick(1, 2, 4) });

const submit = (task, copies = 1) => ({ do: 'submit', task, copies });
const wait = (ms: number) => ({ do: 'wait', ms });
const streamSteps = (all) =>
  all.flatMap(({ takes, blocks, width, ...rest }) => [
    submit({ ...rest, isStream: true, attempts: [{ takes, blocks }] }, width),
    wait(2),
  ]);
const steady = (setting, steps) => ({
  ...setting,
  isHeard: true,
  isMended: true,
  listeners: [],
  steps: steps.map((each) => ({ step: each })),
});
const withoutResidency = (pools) => pools.map((each) => ({ ...each, residentUnits: 0 }));

/** Nothing fails, but streams of tasks compete for as long as a task that came once is still waiting. */
export function crowd({ streams: all, latecomers, ...setting }) {
  return steady({ ...setting, isCrowded: true }, [
    ...streamSteps(all),
    ...latecomers.map((task) => submit(task)),
    { do: 'stream' },
  ]);
}

export const crowdedHistory = record({ ...steadySetting, streams, latecomers: list(latecomer, 1, 3) }).map(crowd);

/** Streams run beside tasks that cannot start, as one long run holds a part of a group that they need whole. */
export const heldUpHistory = record({ ...steadySetting, streams, extras: list(latecomer, 1, 3) }).map(
  ({ streams: all, extras, groups, pools, isSplit }) => {
    const memory = { kind: 'concurrent', limit: 4 };
    const own = { kind: 'inline', groups: 0, maxThreads: 1, maxConcurrentTasks: 1 };
    const setting = { groups: [memory, ...groups.slice(1)], pools: [own, ...withoutResidency(pools)], isSplit };
    const elsewhere = (task) => ({ ...task, pool: 1 + (task.pool % pools.length) });
    return steady({ ...setting, compares: 'throughput' }, [
      submit({ pool: 0, groups: 1, cost: 1, attempts: [{ takes: 'for ever' }] }),
      wait(1),
      // Tasks of their own lane are given their time to pass, before the count begins.
      ...extras.map((task) => submit({ ...elsewhere(task), groups: task.groups | 1, cost: 4, isExtra: true })),
      // Which runs come to share a thread with one that blocks is chance, so two such histories cannot be compared.
      ...streamSteps(all.map((stream) => ({ ...elsewhere(stream), takes: Math.max(7, stream.takes), blocks: false }))),
      wait(2100),
      { do: 'count' },
      wait(3000),
      { do: 'count' },
    ]);
  },
);

/** One task awaits its children, one by one, while others that need a lot come and wait. */
export const familyHistory = record({
  ...steadySetting,
  parent: record({ ...needs, cost: fc.constant(1) }),
  child: record({ ...needs, cost: fc.constant(1), attempts: fc.constant([{ takes: 1 }]) }),
  extras: list(record({ ...needs, groups: fc.nat(7), cost: pick(2, 4), priority: mostly(0, 1) }), 1, 3),
}).map(({ parent, child, extras, ...setting }) =>
  steady({ ...setting, compares: 'completion' }, [
    { do: 'count' },
    submit({ ...parent, attempts: [{ takes: 'its children', children: 60, child }] }),
    wait(1),
    ...extras.map((task) => submit({ ...task, isExtra: true })),
    wait(60_000),
    { do: 'count' },
  ]),
);

/** Runs of tasks that kill their thread each time, among tasks that do no harm. */
export const poisonedHistory = record({
  pool: record({
    ...steadyPool,
    kind: pick('shared memory', 'messages'),
    groups: pick(0, 1),
    residentUnits: fc.constant(0),
  }),
  limit: pick(1, 3),
  runs: list(
    record({ good: pick(0, 1, 6), bad: pick(1, 5, 20), takes: pick('no time', 1, 3), via: pick('run', 'addTask') }),
    1,
    3,
  ),
}).map(({ pool: only, limit, runs }) => {
  const task = { pool: 0, groups: 0, cost: 1 };
  const [good, bad] = [(takes) => Array(9).fill({ takes }), (takes) => Array(99).fill({ takes, ends: 'dies' })];
  return steady({ groups: [{ kind: 'concurrent', limit }], pools: [only] }, [
    ...runs.flatMap((run) => [
      submit({ ...task, via: run.via, attempts: bad(run.takes), isExtra: true }, run.bad),
      submit({ ...task, via: run.via, attempts: good(run.takes) }, run.good),
    ]),
    wait(5000),
    { do: 'expectGoodDone' },
  ]);
});

export const HISTORIES = {
  troubledHistory,
  streamingHistory,
  crowdedHistory,
  heldUpHistory,
  familyHistory,
  poisonedHistory,
};
