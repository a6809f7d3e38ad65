import { type Group, isOverLimit, type Need } from '../../admission/group.ts';
import type { Lane } from '../../admission/lane.ts';
import { OVER_LIMIT } from '../../admission/wait-list.ts';
import { autoId } from '../../base/auto-id.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import type { FyflowTask, Holder, Sleep } from '../../kernel/task.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';
import { carrierOf, type TaskRun } from '../../kernel/task-run.ts';
import { poolReason, type WaitReason } from '../../kernel/wait-reason.ts';
import type { Backlog, KeyBacklog, WaitingTasks } from './inspection.ts';
import { shorten, Top } from './top.ts';

export const MOST_KEYS = 10;
/** Where priorities are mixed, the oldest task can be anywhere in its lane. So many are looked at. */
const MOST_SEARCHED = 50_000;

/** With no effect on the task, as one with an id has its times kept. */
export function idOf({ visible: { id, workerType, serial } }: FyflowTask): string {
  return shorten(id || autoId(workerType, serial));
}

export function firstKeyOf({ needs }: Lane): string | undefined {
  return needs.find(({ key }) => key !== undefined)?.key;
}

export class Tally {
  count = 0;
  oldest: FyflowTask | undefined;
  since = Infinity;

  add(count: number, oldest: FyflowTask | undefined, since: number): void {
    this.count += count;
    if (since >= this.since) return;
    this.since = since;
    this.oldest = oldest;
  }

  backlogAt(time: number): Backlog {
    const { count, oldest, since } = this;
    return { count, oldestAgeMs: oldest ? Math.round(time - since) : 0, ...(oldest && { oldestId: idOf(oldest) }) };
  }
}

/** The tasks of one pool that wait for one reason. */
export class Row extends Tally {
  readonly reason: WaitReason;
  readonly group: Group | undefined;
  /** A key may have several lanes. */
  readonly lanes = new Top<[key: string, count: number, oldest: FyflowTask]>(4 * MOST_KEYS);

  constructor(reason: WaitReason, group: Group | undefined) {
    super();
    this.reason = reason;
    this.group = group;
  }

  keys(): [string, Tally][] {
    const byKey = new Map<string, Tally>();
    for (const [key, count, oldest] of this.lanes.items) {
      const tally = byKey.get(key) ?? new Tally();
      byKey.set(key, tally);
      tally.add(count, oldest, oldest.queuedAt as number);
    }
    return [...byKey].sort(([, a], [, b]) => b.count - a.count).slice(0, MOST_KEYS);
  }
}

/** Counts the waiting tasks of one pool, a lane at a time. */
export class Census {
  readonly rows: Row[] = [];
  /** The longest lanes of each route, whatever holds them. */
  readonly longest: [lane: Lane, count: number][] = [];
  readonly #queue: TaskQueue;
  readonly #isBatched: boolean;
  readonly #stopped: Row | undefined;
  readonly #forSlots: Row;
  #searched = 0;

  constructor({ locations, groups }: Kernel, queue: TaskQueue) {
    const { pool, isPaused } = queue;
    const { reason, group } = poolReason(queue);
    this.#queue = queue;
    this.#isBatched = pool.settings.batch !== undefined;
    this.#stopped = queue.isStopped ? this.#row(isPaused ? 'paused' : 'pool-gave-up') : undefined;
    this.#forSlots = this.#row(reason, group === undefined ? undefined : groups.get(group));
    for (const { routes } of queue.targets.all) {
      for (const lanes of routes.all()) {
        const longest = new Top<[Lane, number]>(4 * MOST_KEYS);
        lanes.forEach((lane) => {
          if (lane.entries.size > 0) this.#addLane(lane, longest);
        });
        this.longest.push(...longest.items);
      }
    }
    for (const { slots } of pool.workers) {
      const next = slots.ahead > 0 ? (slots.list()[slots.runs.length] as TaskRun).task : undefined;
      if (next) this.#forSlots.add(slots.ahead, next, next.queuedAt as number);
    }
    for (const [kind, sleepers] of Object.entries(locations.sleepersOf(queue))) {
      const [oldest] = sleepers;
      if (oldest) this.#row(kind as WaitReason).add(this.#countOf(sleepers), oldest, (oldest.location as Sleep).since);
    }
    this.#row('duplicate').add(queue.counts.queued - queue.contending, undefined, Infinity);
  }

  report(time: number): WaitingTasks[] {
    return this.rows
      .filter(({ count }) => count > 0)
      .map((row) => {
        const keys = row.keys().map(([key, tally]): KeyBacklog => ({ key: shorten(key), ...tally.backlogAt(time) }));
        const about = {
          workerType: this.#queue.pool.name,
          reason: row.reason,
          ...(row.group && { group: row.group.id }),
        };
        return { ...about, ...row.backlogAt(time), ...(keys.length > 0 && { keys }) };
      });
  }

  #addLane(lane: Lane, longest: Top<[Lane, number]>): void {
    const { entries } = lane;
    const need = this.#stopped ? undefined : needOf(lane);
    const row = need ? this.#row(reasonAt(lane, need), need.group) : (this.#stopped ?? this.#forSlots);
    const count =
      (this.#isBatched ? this.#countOf(entries as Iterable<FyflowTask> & { size: number }) : entries.size) +
      lane.packed;
    const oldest = this.#searched < MOST_SEARCHED ? this.#oldestIn(lane) : (lane.first as FyflowTask);
    row.add(count, oldest, oldest.queuedAt as number);
    if (count > longest.floor) longest.add([lane, count], count);
    const key = count > row.lanes.floor ? (need?.key ?? firstKeyOf(lane)) : undefined;
    if (key !== undefined) row.lanes.add([key, count, oldest], count);
  }

  #oldestIn({ entries }: Lane): FyflowTask {
    let oldest = entries.first as FyflowTask;
    this.#searched += 4;
    const { isUniform } = entries;
    if (isUniform && !hasRun(oldest)) return oldest;
    for (const task of entries as Iterable<FyflowTask>) {
      const later = (task.queuedAt as number) - (oldest.queuedAt as number);
      if ((later || task.order - oldest.order) < 0) oldest = task;
      if ((isUniform && !hasRun(task)) || ++this.#searched > MOST_SEARCHED) break;
    }
    return oldest;
  }

  #countOf(works: Iterable<FyflowTask> & { size: number }): number {
    if (!this.#isBatched) return works.size;
    let count = 0;
    for (const work of works) count += carrierOf(work) ? (work as FyflowTask & Holder).size : 1;
    return count;
  }

  #row(reason: WaitReason, group?: Group): Row {
    const { rows } = this;
    // A group that is lent has a stand-in, with its id.
    for (let at = rows.length - 1; at >= 0; at--) {
      const row = rows[at] as Row;
      if (row.reason === reason && row.group?.id === group?.id) return row;
    }
    rows.push(new Row(reason, group));
    return rows.at(-1) as Row;
  }
}

/** Such a task may be back in its old place, with a wait that has only just begun. */
function hasRun({ attempts, extras }: FyflowTask): boolean {
  return attempts > 0 || (extras?.deferrals ?? 0) > 0;
}

/** A lane that is over a limit has no record of being refused. */
function needOf(lane: Lane): Need | undefined {
  if (lane.isAsking) return lane.needs.find(isShared);
  if (!isParkedOverLimit(lane)) return lane.heldBy;
  return lane.needs.find(({ group, key }) => isOverLimit(group.costOf(lane.first.costs), group.maxCost(key)));
}

function isParkedOverLimit({ spot }: Lane): boolean {
  return spot?.list !== undefined && spot.cost === OVER_LIMIT;
}

function isShared({ group }: Need): boolean {
  return group.grantor !== undefined;
}

function reasonAt(lane: Lane, { group }: Need): WaitReason {
  if (lane.isAsking || group.grantor?.outage) return 'store';
  return isParkedOverLimit(lane) ? 'over-limit' : 'group';
}
