import * as fc from 'fast-check';

export const LOCAL_GROUP = 8;

const pick = fc.constantFrom;

const group = fc.record({
  kind: pick('concurrency', 'rate'),
  isKeyed: fc.boolean(),
  limit: pick(3, 4, 8, 2000),
  windowMs: pick(100, 1000),
  hasLongWindow: pick(false, false, true),
  hold: pick('run', 'start', 'finish'),
  minSpacingMs: pick(0, 0, 0, 20),
});

const task = fc.record({
  /** A bit for each shared group, and one more for a local one. */
  groups: fc.integer({ min: 0, max: 15 }),
  isReversed: fc.boolean(),
  key: pick('a', 'b'),
  cost: pick(1, 1, 1, 0, 2 / 3, 3),
  takesMs: pick(0, 0, 5, 80, 1500, 3000),
  priority: pick(0, 0, 0, 1),
  does: pick('nothing', 'nothing', 'nothing', 'refund', 'debt', 'retry after', 'is cancelled'),
});

const replica = fc.nat(2);
const lasting = pick(30, 700, 5000, 5000);

const step = fc.oneof(
  { weight: 6, arbitrary: fc.record({ do: pick('submit'), replica, task, count: pick(1, 1, 4, 25) }) },
  { weight: 6, arbitrary: fc.record({ do: pick('wait'), ms: pick(1, 10, 150, 150, 1200, 2500) }) },
  {
    weight: 1,
    arbitrary: fc.record({ do: pick('refuse a busy process'), replica, groups: fc.integer({ min: 1, max: 7 }) }),
  },
  { weight: 2, arbitrary: fc.record({ do: pick('kill', 'close'), replica }) },
  {
    weight: 4,
    arbitrary: fc.record({
      do: pick('stop', 'cut off', 'lose replies', 'lose news', 'slow down'),
      replica,
      ms: lasting,
    }),
  },
  { weight: 1, arbitrary: fc.record({ do: pick('refuse writes', 'lose all data'), ms: lasting }) },
);

const setting = {
  groups: fc.array(group, { minLength: 1, maxLength: 3 }),
  slots: pick(1, 4, 32),
  /** Each message takes up to this long. */
  latencyMs: pick(1, 3, 20),
  seed: fc.nat(),
};

/** Three processes that share limits, while they, the network and the store fail. */
export const replicatedHistory = fc.record({
  ...setting,
  steps: fc.array(step, { minLength: 3, maxLength: 40, size: 'max' }),
});

/** Two processes that never run out of tasks, and a single task beside those. */
export const floodedHistory = fc
  .record({
    ...setting,
    groups: fc.array(
      group.map((each) => ({ ...each, limit: Math.min(8, each.limit), hasLongWindow: false })),
      { minLength: 1, maxLength: 2 },
    ),
    floods: fc.tuple(pick(1, 2, 3), pick(1, 2, 3)),
    takesMs: pick(5, 80, 80, 400),
    cost: pick(1, 3),
    /** The single task may come from a process that floods, in a lane of its own. */
    from: pick(2, 2, 0),
  })
  .map(({ floods, takesMs, cost, from, ...rest }) => {
    const plain = { isReversed: false, key: 'a', cost: 1, takesMs, priority: 0, does: 'nothing' };
    const steps = [
      ...floods.map((groups, replica) => ({ do: 'flood', replica, task: { ...plain, groups }, count: 40 })),
      { do: 'wait', ms: 1200 },
      { do: 'expect soon', replica: from, task: { ...plain, groups: 3 + LOCAL_GROUP, cost } },
      ...(floods[0] === floods[1] ? [{ do: 'expect equal shares' }] : []),
    ];
    return { ...rest, steps };
  });

/** A large pool and a small one flood one rate, whose starts come in bursts. */
export const unevenHistory = fc
  .record({
    ...setting,
    latencyMs: pick(1, 3),
    limit: pick(20, 60),
    windowMs: pick(1000, 3000),
    hold: pick('run', 'start', 'finish'),
    fewerSlots: pick(1, 2, 4, 16),
    /** In windows. */
    takes: pick(0.01, 0.05, 0.3, 0.9),
  })
  .map(({ limit, windowMs, hold, takes, ...rest }) => {
    const takesMs = takes * windowMs;
    const task = { groups: 1, isReversed: false, key: 'a', cost: 1, takesMs, priority: 0, does: 'nothing' };
    const steps = [
      ...[0, 1].map((replica) => ({ do: 'flood', replica, task, count: 150 })),
      { do: 'expect fair shares', takesMs },
    ];
    const groups = [{ kind: 'rate', isKeyed: false, limit, windowMs, hold, hasLongWindow: false, minSpacingMs: 0 }];
    return { ...rest, slots: 64, groups, steps };
  });
