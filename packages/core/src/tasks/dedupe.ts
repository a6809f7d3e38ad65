import type { FyflowTask } from './task.ts';

/** The tasks with one `dedupeKey`. Only the leader queues and runs; the followers get its outcome. */
export interface Share {
  leader: FyflowTask;
  /** Undefined until a second task joins, as most keys never see one. */
  followers: Set<FyflowTask> | undefined;
  /** Yields the next heir. Kept, as a fresh iterator would step over every follower that has left. */
  heirs: Iterator<FyflowTask> | undefined;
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
    if (share) {
      share.followers = (share.followers ?? new Set()).add(task);
      share.priority = Math.max(share.priority, task.priority);
      this.followerCount++;
    } else {
      share = { leader: task, followers: undefined, heirs: undefined, priority: task.priority };
      this.#shares.set(key, share);
    }
    task.ensureExtras().share = share;
    return share.leader !== task;
  }

  /** Takes one task out. If it was the leader, returns the follower that leads now. */
  leave(task: FyflowTask, share: Share): FyflowTask | undefined {
    task.ensureExtras().share = undefined;
    const { followers } = share;
    if (!followers?.size) {
      this.dissolve(share);
      return undefined;
    }
    this.followerCount--;
    if (followers.delete(task)) return undefined;
    share.heirs ??= followers.values();
    share.leader = share.heirs.next().value;
    followers.delete(share.leader);
    return share.leader;
  }

  /** Frees the key of a leader that has its outcome, and returns those who share it. */
  dissolve({ leader, followers }: Share): Set<FyflowTask> | undefined {
    this.#shares.delete(leader.settings.dedupeKey as string);
    leader.ensureExtras().share = undefined;
    if (!followers) return undefined;
    this.followerCount -= followers.size;
    for (const task of followers) task.ensureExtras().share = undefined;
    return followers;
  }

  followers(): FyflowTask[] {
    return [...this.#shares.values()].flatMap((share) => [...(share.followers ?? [])]);
  }
}
