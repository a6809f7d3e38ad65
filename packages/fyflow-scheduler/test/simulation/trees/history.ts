import * as fc from 'fast-check';

const below = (count: number) => fc.nat(count - 1);
const rarely = <T>(value: fc.Arbitrary<T>, weight = 4) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight }, { arbitrary: value, weight: 1 });

const pool = fc.record({
  kind: fc.constantFrom('inline', 'shared memory', 'messages'),
  maxThreads: fc.constantFrom(1, 2, 2, 3),
  maxConcurrentTasks: fc.constantFrom(1, 1, 2),
  maxTasksPerWorker: rarely(fc.constantFrom(2, 7), 8),
});

/** `children` are awaited in stages, and those of a stage together. */
function task(depth: number, faults: object) {
  const children =
    depth === 0
      ? fc.constant([])
      : fc.array(fc.array(task(depth - 1, faults), { minLength: 1, maxLength: 3 }), { maxLength: 2 });
  return fc.record({
    pool: below(3),
    groups: rarely(fc.subarray(['slots', 'keys', 'rate']), 1),
    limitKey: fc.constantFrom('a', 'b'),
    lend: fc.boolean(),
    affinity: rarely(below(4)),
    priority: rarely(below(3)),
    takes: fc.constantFrom(0, 0, 1, 4),
    children,
    ...faults,
  });
}

const FAULTS = {
  ends: rarely(fc.constantFrom('throws', 'dies', 'dies once', 'hangs', 'leaves its children')),
  catches: fc.boolean(),
  ignoresAbort: rarely(fc.constant(true)),
  timeoutMs: rarely(fc.constantFrom(3, 20), 8),
  maxRetries: rarely(fc.constant(1)),
};

const step = (name: string, fields = {}) => fc.record({ do: fc.constant(name), ...fields });
const submitting = (spec) => [
  { arbitrary: step('run', { task: spec }), weight: 6 },
  {
    arbitrary: step('stream', {
      task: spec,
      values: fc.constantFrom(0, 3, 40),
      readMs: below(3),
      leavesAt: rarely(below(12)),
    }),
    weight: 2,
  },
  { arbitrary: step('flood', { pool: below(3), affinity: rarely(below(4), 1) }), weight: 1 },
  { arbitrary: step('pass', { ms: fc.constantFrom(1, 2, 15) }), weight: 4 },
  { arbitrary: step('broadcast', { pool: below(3) }), weight: 1 },
  { arbitrary: step('setConfig', { pool: below(3) }), weight: 1 },
];
const TROUBLE = [
  step('cancel', { task: below(100) }),
  step('cancel', { task: below(100) }),
  step('kill', { wire: below(10) }),
  step('restart', { pool: below(3) }),
  step('pause', { pool: below(3), ms: below(30) }),
].map((arbitrary) => ({ arbitrary, weight: 1 }));

function history(steps, fields) {
  return fc.record({
    pools: fc.array(pool, { minLength: 1, maxLength: 3 }),
    limit: fc.constantFrom(1, 2, 3),
    hold: fc.constantFrom('start', 'run', 'finish'),
    ending: fc.constantFrom(true, 'running'),
    // `turns` is how far the event loop gets before the next step, so that a fault can come between any two messages.
    steps: fc.array(fc.record({ step: fc.oneof(...steps), turns: fc.constantFrom(0, 1, 2, 3, 5, 8, 13, 1000) }), {
      minLength: 1,
      maxLength: 14,
      size: 'max',
    }),
    ...fields,
  });
}

/** Trees of awaited children, streams and pinned tasks, with crashes and cancels between any two turns. */
export const treeHistory = history([...submitting(task(2, FAULTS)), ...TROUBLE], {});

/** Programs that cannot deadlock: no child goes to an earlier pool or a certain worker, and each parent lends what its children need. */
export const soundTreeHistory = history(submitting(task(3, {})), { isSound: fc.constant(true) });
