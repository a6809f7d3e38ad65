import type { FyflowTask } from './task.ts';

/** The tasks with one `dedupeKey`. Only the leader queues and runs; the followers get its outcome. */
export interface Share {
  leader: FyflowTask;
  readonly followers: Set<FyflowTask>;
  /** Yields the next heir. Kept, as a fresh iterator would step over every follower that has left. */
  readonly heirs: Iterator<FyflowTask>;
  /** The highest that any caller has asked for. */
  priority: number;
}

export function leaderOf(task: FyflowTask): FyflowTask {
  return task.extras?.share?.leader ?? task;
}

/** The priority at which a task queues: a leader has that of its most urgent caller. */
export function priorityOf({ extras, priority }: FyflowTask): number {
  return extras?.share?.priority ?? priority;
}

/** The shares of one pool. */
export class Dedupe {
  followerCount = 0;
  readonly #shares = new Map<string, Share>();

  has(key: string | undefined): boolean {
    return key !== undefined && this.#shares.has(key);
  }

  /** Returns whether the task follows another. */
  join(task: FyflowTask, key: string): boolean {
    let share = this.#shares.get(key);
    if (share) share.followers.add(task);
    else {
      const followers = new Set<FyflowTask>();
      share = { leader: task, followers, heirs: followers.values(), priority: -Infinity };
      this.#shares.set(key, share);
    }
    share.priority = Math.max(share.priority, task.priority);
    task.ensureExtras().share = share;
    if (share.leader !== task) this.followerCount++;
    return share.leader !== task;
  }

  /** Takes one task out. If it was the leader, returns the follower that leads now. */
  leave(task: FyflowTask, share: Share): FyflowTask | undefined {
    task.ensureExtras().share = undefined;
    if (share.followers.size > 0) this.followerCount--;
    if (share.followers.delete(task)) return undefined;
    const heir: FyflowTask | undefined = share.heirs.next().value;
    if (heir) {
      share.followers.delete(heir);
      share.leader = heir;
    } else this.#shares.delete(task.settings.dedupeKey as string);
    return heir;
  }

  /** Frees the key of a leader that has its outcome, and returns those who share it. */
  dissolve({ leader, followers }: Share): Set<FyflowTask> {
    this.#shares.delete(leader.settings.dedupeKey as string);
    this.followerCount -= followers.size;
    for (const task of [leader, ...followers]) task.ensureExtras().share = undefined;
    return followers;
  }

  followers(): FyflowTask[] {
    return [...this.#shares.values()].flatMap((share) => [...share.followers]);
  }
}
