import type { Group } from '../../admission/group.ts';
import { now } from '../../base/time/clock.ts';
import { type Kernel, queueOf } from '../../kernel/kernel.ts';
import type { TaskRun } from '../../kernel/task-run.ts';
import type { GroupState, Holder, Inspection, LimitState, RunningTask } from './inspection.ts';
import { shorten, Top } from './top.ts';
import { Census, firstKeyOf, idOf, MOST_KEYS, type Row } from './waiting.ts';

const MOST_RUNNING = 100;
const MOST_HOLDERS = 10;
const MOST_HOLDERS_OF_KEY = 3;

/** The runs that hold one group, by key. */
type Holdings = Map<string | undefined, TaskRun[]>;

export function inspect(kernel: Kernel): Inspection {
  const time = now();
  const runs = kernel.queues.flatMap((queue) => queue.executing());
  const censuses = kernel.queues.map((queue) => new Census(kernel, queue));
  const rows = censuses.flatMap((census) => census.rows);
  const holdings = holdingsOf(runs);
  return {
    time: Date.now(),
    stats: kernel.stats,
    running: oldestOf(runs, MOST_RUNNING).map((run) => describeRun(run, time)),
    waiting: censuses.flatMap((census) => census.report(time)).sort((a, b) => b.count - a.count),
    groups: [...new Set(kernel.groups.byId.values())].map((group) => ({
      ...describeGroup(
        group,
        holdings.get(group.id) ?? new Map(),
        rows.filter((row) => row.group?.id === group.id),
        queuedByKey(censuses, group),
        time,
      ),
      ...residentsOf(kernel, group),
    })),
  };
}

function oldestOf(runs: readonly TaskRun[], count: number): TaskRun[] {
  const oldest = new Top<TaskRun>(count);
  for (const run of runs) oldest.add(run, -(run.startedAt as number));
  return oldest.items;
}

function holdingsOf(runs: TaskRun[]): Map<string, Holdings> {
  const byGroup = new Map<string, Holdings>();
  for (const run of runs) {
    for (const { group, key } of run.permits?.needs ?? []) {
      const byKey: Holdings = byGroup.get(group.id) ?? new Map();
      byGroup.set(group.id, byKey);
      if (byKey.get(key)?.push(run) === undefined) byKey.set(key, [run]);
    }
  }
  return byGroup;
}

function queuedByKey(censuses: Census[], { id }: Group): Map<string, number> {
  const queued = new Map<string, number>();
  for (const [{ needs }, count] of censuses.flatMap(({ longest }) => longest)) {
    const key = needs.find(({ group }) => group.id === id)?.key;
    if (key !== undefined) queued.set(key, (queued.get(key) ?? 0) + count);
  }
  return queued;
}

function residentsOf({ queues }: Kernel, group: Group): Pick<GroupState, 'workers'> {
  const pools = queues.filter(({ residency }) => residency?.needs(group)).map(({ pool }) => pool);
  const workers = pools.flatMap((pool) => [...pool.workers, ...pool.abandonedWorkers]);
  return pools.length === 0 ? {} : { workers: workers.map(({ workerId }) => workerId) };
}

function identify(run: TaskRun, time: number): Pick<RunningTask, 'id' | 'ageMs' | 'isAbandoned'> {
  return { id: idOf(run.task), ageMs: Math.round(time - (run.startedAt as number)), isAbandoned: !run.isCurrent };
}

function describeRun(run: TaskRun, time: number): RunningTask {
  const { task, fn, meta, attempt, host } = run;
  const key = task.visible.limitKey ?? firstKeyOf(run.lane);
  const where = { workerType: queueOf(task).pool.name, workerId: host.workerId, attempt };
  return {
    ...identify(run, time),
    ...where,
    ...(fn && { fn: shorten(fn) }),
    ...(key && { key: shorten(key) }),
    ...(meta && { meta }),
  };
}

function describeGroup(
  group: Group,
  holdings: Holdings,
  rows: Row[],
  queued: Map<string, number>,
  time: number,
): GroupState {
  const stateOf = (runs: TaskRun[], waiting: number, most: number, own?: string): LimitState => ({
    running: runs.length,
    waiting,
    holders: oldestOf(runs, most).map((run): Holder => {
      const key = own ?? run.lane.needs.find((need) => need.group.id === group.id)?.key;
      return { ...identify(run, time), ...(key && { key: shorten(key) }), cost: group.costOf(run.permits?.costs) };
    }),
  });
  const whole = {
    id: group.id,
    isAdaptive: group.isAdaptive,
    isShared: group.grantor !== undefined,
    ...stateOf(
      [...holdings.values()].flat(),
      rows.reduce((sum, { count }) => sum + count, 0),
      MOST_HOLDERS,
    ),
  };
  if (group.whole) return { ...whole, ...usageOf(group, undefined) };

  const waiting = new Map<string, number>();
  for (const [key, { count }] of rows.flatMap((row) => row.keys())) waiting.set(key, (waiting.get(key) ?? 0) + count);
  const busiest = new Top<string>(MOST_KEYS);
  for (const [key, count] of waiting) queued.set(key, Math.max(count, queued.get(key) ?? 0));
  for (const [key, count] of queued) busiest.add(key, count + (holdings.get(key)?.length ?? 0));
  for (const [key, { length }] of holdings) if (!queued.has(key as string)) busiest.add(key as string, length);
  const keys = busiest.items.map((key) => ({
    key: shorten(key),
    queued: queued.get(key) ?? 0,
    ...usageOf(group, key),
    ...stateOf(holdings.get(key) ?? [], waiting.get(key) ?? 0, MOST_HOLDERS_OF_KEY, key),
  }));
  return { ...whole, keys };
}

function usageOf(group: Group, key: string | undefined): Partial<LimitState> {
  return Object.fromEntries(Object.entries(group.usage(key) ?? {}).filter(([, value]) => Number.isFinite(value)));
}
