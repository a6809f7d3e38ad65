import { now } from '../base/time/clock.ts';
import { isOversized, type Need } from '../dispatch/group-link.ts';
import type { Lane } from '../dispatch/lane.ts';
import type { FyflowTask, TaskState } from '../tasks/task.ts';
import type { Engine } from './engine.ts';

export type WaitReason =
  | 'running'
  | 'ended'
  | 'duplicate'
  | 'delayed'
  | 'backoff'
  | 'paused'
  | 'pool-gave-up'
  | 'group'
  | 'over-limit'
  | 'resident-group'
  | 'worker-starting'
  | 'pool-full';

export interface Explanation {
  state: TaskState;
  reason: WaitReason;
  /** The same in a sentence. */
  message: string;
  workerType: string;
  group?: string;
  key?: string;
  /** Epoch milliseconds at which time alone lifts this reason. */
  until?: number;
}

type Finding = Omit<Explanation, 'state' | 'workerType'>;

export function explain(engine: Engine, task: FyflowTask): Explanation {
  return { state: task.state, workerType: task.workerType, ...find(engine, task) };
}

function find(engine: Engine, task: FyflowTask): Finding {
  if (task.hasEnded) return { reason: 'ended', message: `It has ended as ${task.state}` };
  if (task.state === 'running') return { reason: 'running', message: 'It is running' };
  const lane = task.lane as Lane;
  const { pool, isPaused } = lane.route.queue;
  const { share, wake, deferrals } = task.extras ?? {};
  if (share && share.leader !== task) {
    return { reason: 'duplicate', message: `It shares the outcome of task "${share.leader.ensureId().id}"` };
  }
  if (wake) {
    const reason = task.attempts > 0 || deferrals ? 'backoff' : 'delayed';
    return {
      reason,
      message: `It waits out its ${reason === 'backoff' ? 'back-off' : 'delay'}`,
      ...until(wake.time - now()),
    };
  }
  if (isPaused) return { reason: 'paused', message: `Pool "${pool.name}" is paused` };
  if (pool.isHalted) return { reason: 'pool-gave-up', message: pool.haltError().message };

  const byGroup = findGroup(task, lane);
  if (byGroup) return byGroup;
  const resident = pool.live === 0 ? engine.residency.byPool.get(pool) : undefined;
  const group = (resident?.refusal()?.link ?? resident?.promisedGroup())?.id;
  if (group)
    return { reason: 'resident-group', message: `Pool "${pool.name}" waits for resident group "${group}"`, group };
  if (pool.ready.length === 0)
    return { reason: 'worker-starting', message: `Pool "${pool.name}" has no worker set up yet` };
  return { reason: 'pool-full', message: `It waits for a free slot in pool "${pool.name}"` };
}

/** The group that holds the task longest, or else the one at which it stands behind another task. */
function findGroup(task: FyflowTask, lane: Lane): Finding | undefined {
  let longest: { need: Need; waitMs: number } | undefined;
  for (const need of lane.needs) {
    const { link, key } = need;
    const cost = link.costOf(task.settings.cost);
    const most = link.maxCost(key);
    if (isOversized(cost, most))
      return atGroup('over-limit', need, `has a limit of ${most}, below the task's cost of ${cost}`);
    if (link.ask((group) => group.canRun(key, cost))) continue;
    const waitMs = link.ask((group) => group.waitMs?.(key, cost)) ?? Infinity;
    if (!longest || waitMs > longest.waitMs) longest = { need, waitMs };
  }
  if (longest) return { ...atGroup('group', longest.need, 'has no room'), ...until(longest.waitMs) };
  const gate = (lane.parkedIn ?? lane.route.parkedIn)?.gate;
  return gate && atGroup('group', gate.need, 'keeps its room for a task that has waited longer');
}

function atGroup(reason: WaitReason, { link, key }: Need, what: string): Finding {
  const message = `Group "${link.id}"${key === undefined ? '' : `, for key "${key}",`} ${what}`;
  return { reason, message, group: link.id, ...(key !== undefined && { key }) };
}

function until(ms: number): { until?: number } {
  return ms < Infinity ? { until: Date.now() + Math.ceil(ms) } : {};
}
