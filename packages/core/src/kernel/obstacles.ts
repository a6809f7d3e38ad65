import { describeNeed, isOverLimit, type Need } from '../admission/group.ts';
import { abandonedAt } from './abandoned-runs.ts';

/** Throws in a row after which a group counts as broken. */
const MOST_GROUP_FAULTS = 3;
const MOST_NAMED_RUNS = 3;

/** Why a group will not admit a task, however long it waits for other tasks to end. */
export interface Obstacle {
  readonly kind: 'closed' | 'over-limit' | 'broken' | 'abandoned';
  /** As in `group "db" keeps throwing`. */
  readonly description: string;
  readonly cause?: unknown;
}

/** This asks the group, and so runs user code. */
export function obstacleAt(need: Need, cost: number): Obstacle | undefined {
  const { group, key } = need;
  const found = (kind: Obstacle['kind'], what: string): Obstacle => ({
    kind,
    description: `${describeNeed(need)} ${what}`,
    cause: group.fault?.error,
  });
  const most = group.maxCost(key);
  if (most === 0) return found('closed', 'has a limit of 0');
  if (isOverLimit(cost, most)) return found('over-limit', `has a limit of ${most}, below the task's cost of ${cost}`);
  if ((group.fault?.count ?? 0) >= MOST_GROUP_FAULTS) return found('broken', 'keeps throwing');
  const runs = abandonedAt(need);
  if (runs === undefined || group.peek(key, cost) < Infinity) return undefined;
  let held = 0;
  for (const amount of runs.values()) held += amount;
  return cost + held > group.limit(key) ? found('abandoned', `is held by ${describeAbandoned(need)}`) : undefined;
}

/** Undefined if none holds the need. */
export function describeAbandoned(need: Need): string | undefined {
  const runs = abandonedAt(need);
  if (runs === undefined) return undefined;
  const names: string[] = [];
  for (const run of runs.keys()) if (names.push(`"${run.taskId}"`) === MOST_NAMED_RUNS) break;
  if (runs.size === 1) return `the abandoned run of task ${names[0]}, which ignores its signal`;
  return `${runs.size} abandoned runs that ignore their signal, of tasks ${names.join(', ')}${runs.size > names.length ? ' and more' : ''}`;
}
