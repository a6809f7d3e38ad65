import { type Group, isOverLimit, type Need } from '../../admission/group.ts';
import { isClockFaked, now } from '../../base/time/clock.ts';
import { abandonedAt } from '../../kernel/abandoned-runs.ts';
import { type Kernel, queueOf } from '../../kernel/kernel.ts';
import { runOf } from '../../kernel/locations.ts';
import { obstacleAt } from '../../kernel/obstacles.ts';
import type { FyflowTask } from '../../kernel/task.ts';

/** A run that obeys its signal a little late, or a limit that is set back at once, is not worth a word. */
const STALLED_AFTER_MS = 500;

/** Tasks at one group that may be stalled. The latest to be refused stands for them all. */
interface Episode {
  task: FyflowTask;
  need: Need;
  /** The runs that held it then. */
  holders: ReadonlyMap<unknown, number> | undefined;
  isAnnounced: boolean;
}

/** Says, once for each cause, that tasks wait for something which the scheduler cannot bring about. */
export class Stalls {
  readonly #kernel: Kernel;
  readonly #episodes = { abandoned: new Map<Group, Episode>(), 'over-limit': new Map<Group, Episode>() };
  readonly #announcedWorkers = new Set<string>();

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
    kernel.hooks.onRefusal.push((task, need, limit) => this.#onRefusal(task, need, limit));
    kernel.hooks.onWorkerStuck.push((poolName) => {
      if (kernel.queueFor(poolName).pool.isClosed) this.announceStuckWorkers();
    });
  }

  /** For pools that have been shut down. On Node such a thread keeps the process from ending. */
  announceStuckWorkers(): void {
    // A fake clock jumps over the time that a real thread needs to exit.
    if (isClockFaked()) return;
    for (const { pool } of this.#kernel.queues) {
      for (const { workerId, wrapper } of pool.isClosed ? pool.abandonedWorkers : []) {
        if (!wrapper.isKillable || wrapper.exitsSlowly || this.#announcedWorkers.has(workerId)) continue;
        this.#announcedWorkers.add(workerId);
        const message = `Worker ${workerId} could not be ended, as it is in a native call or other code that a kill does not reach. The process may not exit until that returns`;
        this.#kernel.announceStall({ reason: 'stuck-worker', message, workerType: pool.name, workerId });
      }
    }
  }

  #onRefusal(task: FyflowTask, need: Need, limit: number): void {
    const { group } = need;
    const cost = group.costOf(task.costs);
    const holders = abandonedAt(need);
    if (!isOverLimit(cost, limit) && holders === undefined) return;
    const reason = obstacleAt(need, cost)?.kind;
    if (reason !== 'abandoned' && reason !== 'over-limit') return;
    const episodes = this.#episodes[reason];
    const last = episodes.get(group);
    if (last !== undefined && (!last.isAnnounced || lasts(last, reason))) Object.assign(last, { task, need, holders });
    else {
      const episode = { task, need, holders, isAnnounced: false };
      episodes.set(group, episode);
      this.#kernel.timers.background.add(now() + STALLED_AFTER_MS, () => this.#confirm(episode, reason));
    }
  }

  #confirm(episode: Episode, reason: 'abandoned' | 'over-limit'): void {
    const { task, need } = episode;
    const { group, key } = need;
    const obstacle = isWaiting(task) ? obstacleAt(need, group.costOf(task.costs)) : undefined;
    if (obstacle?.kind !== reason) {
      this.#episodes[reason].delete(group);
      // Others may still be stalled, and will be refused again.
      for (const gate of [...group.shared.gates.values()]) gate.wakeAll();
      return;
    }
    episode.isAnnounced = true;
    const taskId = task.visible.ensureId().id;
    const message = `Task "${taskId}" cannot start: ${obstacle.description}`;
    const where = { group: group.id, ...(key !== undefined && { key }) };
    this.#kernel.announceStall({ reason, message, workerType: queueOf(task).pool.name, taskId, ...where });
  }
}

function isWaiting(task: FyflowTask): boolean {
  return !task.hasEnded && runOf(task) === undefined;
}

function lasts({ task, holders }: Episode, reason: 'abandoned' | 'over-limit'): boolean {
  return reason === 'abandoned' ? Boolean(holders?.size) : isWaiting(task);
}
