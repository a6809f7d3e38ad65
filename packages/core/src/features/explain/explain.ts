import { isOverLimit, type Need } from '../../admission/group.ts';
import { type Entry, Lane } from '../../admission/lane.ts';
import { now } from '../../base/time/clock.ts';
import { type Kernel, queueOf } from '../../kernel/kernel.ts';
import { holderOf, laneOf, runOf, workOf } from '../../kernel/locations.ts';
import { describeAbandoned } from '../../kernel/obstacles.ts';
import { targetOf } from '../../kernel/target.ts';
import { type FyflowTask, Sleep, type TaskState } from '../../kernel/task.ts';
import { TaskRun } from '../../kernel/task-run.ts';
import { poolReason, type WaitReason } from '../../kernel/wait-reason.ts';

/** What `explain` says of a task. */
export interface Explanation {
  /** The task's `state`. */
  state: TaskState;
  /** What holds a task, or `running` or `ended` if nothing does. */
  reason: WaitReason;
  /** The same in a sentence. */
  message: string;
  /** The name of the pool. */
  workerType: string;
  /** The id of the group that it waits for. */
  group?: string;
  /** The key in that group, if it is keyed. */
  key?: string;
  /** Epoch milliseconds at which time alone lifts this reason. */
  until?: number;
  /** For `group`: it is `paused`, its rate is `spent`, or it is `full` of running tasks. */
  cause?: 'paused' | 'spent' | 'full';
  /** For a task in a queue: roughly how many start before it. */
  ahead?: number;
  /** For a running task: how long this attempt has run. */
  ageMs?: number;
}

type Finding = Omit<Explanation, 'state' | 'workerType'>;

/** Says what holds a task. */
export class Explainer {
  readonly #kernel: Kernel;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
    kernel.hooks.describeWait = (work) => this.#whyWaiting(work).message;
  }

  explain(idOrTask: string | FyflowTask): Explanation | null {
    const task = this.#kernel.find(idOrTask) ?? this.#findAbandoned(idOrTask);
    return task ? { state: task.state, workerType: task.workerType, ...this.#why(task) } : null;
  }

  /** A task that is forgotten at its end can still be asked about while its run goes on. */
  #findAbandoned(id: string | FyflowTask): FyflowTask | undefined {
    const runs = this.#kernel.queues.flatMap((queue) => queue.executing());
    return runs.find((run) => !run.isCurrent && run.taskId === id)?.task.visible;
  }

  #why(task: FyflowTask): Finding {
    if (task.hasEnded) {
      const isAbandoned = queueOf(task)
        .executing()
        .some((run) => !run.isCurrent && run.task.visible === task);
      const rest = isAbandoned ? ', but its run ignores its signal and goes on, abandoned' : '';
      return { reason: 'ended', message: `It has ended as ${task.state}${rest}` };
    }
    const work = workOf(task);
    if (task.state === 'running') {
      const ageMs = Math.round(now() - (runOf(work)?.startedAt ?? now()));
      return { reason: 'running', message: `It is running, and has been for ${ageMs} ms`, ageMs };
    }
    const holder = holderOf(task)?.work;
    if (holder === undefined || holder.passengers || holder.visible === task)
      return withAhead(this.#whyWaiting(work), work);
    return { reason: 'duplicate', message: `It shares the outcome of task "${holder.visible.ensureId().id}"` };
  }

  #whyWaiting(task: FyflowTask): Finding {
    const { location } = task;
    const queue = queueOf(task);
    const { pool } = queue;
    if (location instanceof Sleep) {
      if (task.passengers)
        return { reason: 'delayed', message: 'It waits for its batch to fill', ...until(location.end.time - now()) };
      const reason = task.executionTime === undefined ? 'delayed' : 'backoff';
      const message = `It waits out its ${reason === 'backoff' ? 'back-off' : 'delay'}`;
      return { reason, message, ...until(location.end.time - now()) };
    }
    if (queue.isPaused) return { reason: 'paused', message: `Pool "${pool.name}" is paused` };
    if (pool.isHalted) return { reason: 'pool-gave-up', message: pool.haltError().message };

    // One that was sent ahead has its groups.
    const byGroup = location && !(location instanceof TaskRun) && findGroup(task, location as Lane);
    if (byGroup) return byGroup;
    const lane = location instanceof TaskRun ? location.lane : laneOf(task);
    const place = lane && targetOf(lane).place;
    const { reason, group } = poolReason(queue, place);
    if (group)
      return { reason: 'resident-group', message: `Pool "${pool.name}" waits for resident group "${group}"`, group };
    if (reason === 'worker-starting')
      return { reason: 'worker-starting', message: `Pool "${pool.name}" has no worker set up yet` };
    const where = place ? `worker ${place.id}` : `pool "${pool.name}"`;
    return { reason: 'pool-full', message: `It waits for a free slot in ${where}` };
  }
}

/** The group that holds the task longest, or else the one at which it stands behind another task. */
function findGroup(task: FyflowTask, lane: Lane): Finding | undefined {
  let longest: { need: Need; waitMs: number } | undefined;
  for (const need of lane.needs) {
    const { group, key } = need;
    const cost = group.costOf(task.costs);
    const most = group.maxCost(key);
    if (isOverLimit(cost, most))
      return atGroup('over-limit', need, `has a limit of ${most}, below the task's cost of ${cost}`);
    const waitMs = group.peek(key, cost);
    if (waitMs > (longest?.waitMs ?? 0)) longest = { need, waitMs };
  }
  const outage = lane.route.grantor?.outage;
  if (outage && longest?.need.group.grantor)
    return atGroup('store', longest.need, `waits for its store. ${outage.message}`);
  const asked = lane.isAsking && longest === undefined && lane.needs.find(({ group }) => group.grantor);
  if (asked) return atGroup('store', asked, 'is asking its store for room');
  if (longest === undefined)
    return lane.heldBy && atGroup('group', lane.heldBy, 'keeps its room for a task that has waited longer');
  const abandoned = describeAbandoned(longest.need);
  const { group, key } = longest.need;
  const cause = group.usage(key)?.pausedMs ? 'paused' : longest.waitMs < Infinity ? 'spent' : 'full';
  const state = { paused: 'is paused', spent: 'has no room, as its quota is spent', full: 'has no room' }[cause];
  const what = abandoned ? `${state}, and is held by ${abandoned}` : state;
  return { ...atGroup('group', longest.need, what), cause, ...until(longest.waitMs) };
}

function withAhead(finding: Finding, work: FyflowTask): Finding {
  const lane = work.location;
  if (!(lane instanceof Lane)) return finding;
  const { entries, packed } = lane;
  const { first, last } = entries as { first: Entry; last: Entry };
  const inLane = entries.size + packed;
  // Packed calls are in no queue of their own, but their turns lie between those of the tasks that are.
  const part =
    last.order > first.order ? Math.min(1, Math.max(0, (work.order - first.order) / (last.order - first.order))) : 0;
  const size = (entry: Entry): number => (entry as FyflowTask).passengers?.length ?? 1;
  const own =
    size(first) *
    (packed > 0 && entries.isUniform
      ? Math.round(part * (inLane - 1))
      : Math.round((entries.countBefore(work) * inLane) / entries.size));
  // Other keys do not count while it is its own that holds it.
  const ahead = own + (finding.key === undefined ? aheadInOtherLanes(work, lane, own) : 0);
  const tail = ahead === 1 ? '1 task is' : `About ${ahead.toLocaleString('en-US')} tasks are`;
  return { ...finding, ahead, message: ahead > 0 ? `${finding.message}. ${tail} ahead of it` : finding.message };
}

/** A higher priority goes first, and keys of the same take turns. */
function aheadInOtherLanes({ rank }: FyflowTask, own: Lane, turns: number): number {
  let ahead = 0;
  for (const lane of own.route.lanes) {
    if (lane === own || !(lane instanceof Lane)) continue;
    const { first, last, size } = lane.entries;
    if (first === undefined || first.rank < rank) continue;
    ahead += Math.min(size + lane.packed, (last ?? first).rank > rank ? Infinity : turns + 0.5);
  }
  return Math.round(ahead);
}

function atGroup(reason: WaitReason, { group, key }: Need, what: string): Finding {
  const message = `Group "${group.id}"${key === undefined ? '' : `, for key "${key}",`} ${what}`;
  return { reason, message, group: group.id, ...(key !== undefined && { key }) };
}

function until(ms: number): { until?: number } {
  return ms < Infinity ? { until: Date.now() + Math.ceil(ms) } : {};
}
