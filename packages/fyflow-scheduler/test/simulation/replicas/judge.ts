// The promises of shared limits, in terms of real starts and ends. It knows nothing of grants.
const ROUNDING = 1e-6;
/** A pause has reached every process by then, on a network that works. */
const PAUSE_MS = 100;

export interface Execution {
  replica: object;
  groups: number[];
  key: string;
  /** What it cost when it began, and then what it said that it had cost. */
  estimate: number;
  cost: number;
  costSetAt?: number;
  startedAt: number;
  /** Also when it was told to stop, or its process died. */
  endedAt: number;
  /** A stopped process cannot abort it, so it then counts only for as long as that has its lease. */
  countsUntil: number;
}

export class Judge {
  executions: Execution[] = [];
  pauses: { group: number; key: string; from: number; until: number }[] = [];

  constructor(
    readonly groups,
    readonly fail: (message: string) => void,
  ) {}

  notePause(group: number, key: string, now: number, ms: number) {
    this.pauses.push({ group, key, from: now + PAUSE_MS, until: now + ms });
  }

  /** `isHealthy` says whether every message since a time has been delivered promptly. */
  onStart(execution: Execution, isHealthy: (since: number) => boolean) {
    const { startedAt: now, key, cost } = execution;
    for (const index of execution.groups) {
      const group = this.groups[index];
      const isHere = (other) => !group.isKeyed || other.key === key;
      const others = this.executions.filter((other) => other.groups.includes(index) && isHere(other));
      for (const { limit, windowMs } of windowsOf(group)) {
        const used = others.reduce((sum, other) => sum + weightOf(other, group, windowMs, now, isHealthy), 0);
        if (used + cost > limit + ROUNDING)
          this.fail(`group ${index} has ${used} + ${cost} of ${limit} in ${windowMs} ms`);
      }
      if (group.kind !== 'rate') continue;
      const gapMs = now - (others.at(-1)?.startedAt ?? -Infinity);
      if (gapMs < group.minSpacingMs - ROUNDING) this.fail(`group ${index} had two starts ${gapMs} ms apart`);
      const isPaused = (pause) => pause.group === index && isHere(pause) && pause.from <= now && now < pause.until;
      if (this.pauses.some((pause) => isPaused(pause) && isHealthy(pause.from - PAUSE_MS)))
        this.fail(`group ${index} is paused`);
    }
    this.executions.push(execution);
  }
}

export function windowsOf({ kind, limit, windowMs, hasLongWindow }) {
  if (kind === 'concurrency') return [{ limit, windowMs: 0 }];
  return [{ limit, windowMs }, ...(hasLongWindow ? [{ limit: 3 * limit, windowMs: 6 * windowMs }] : [])];
}

function weightOf(other: Execution, { kind, hold }, windowMs: number, now: number, isHealthy): number {
  const endedAt = Math.min(other.endedAt, other.countsUntil);
  const isRunning = endedAt > now;
  const isInWindow = (time: number) => time + windowMs > now + ROUNDING;
  const counts =
    kind === 'concurrency'
      ? isRunning
      : {
          start: isInWindow(other.startedAt),
          run: isRunning || isInWindow(other.startedAt),
          finish: isInWindow(endedAt),
        }[hold];
  // A debt counts once the others can have heard of it.
  const isDebtKnown = other.costSetAt + 2 * PAUSE_MS < now && isHealthy(other.costSetAt);
  return counts ? (isDebtKnown ? other.cost : Math.min(other.cost, other.estimate)) : 0;
}
