/** One attempt. It has no `end` while it runs. */
export interface Bar {
  start: number;
  end: number | undefined;
  color: string;
}

/** What one worker has run lately. */
export interface Lane {
  workerId: string;
  bars: readonly Bar[];
}

/** How far back the timeline reaches. */
export const WINDOW_MS = 6000;
