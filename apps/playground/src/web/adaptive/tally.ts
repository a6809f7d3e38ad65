/** What one client got from the service between two readings. */
interface Period {
  seconds: number;
  refused: number;
  /** For each served call, the time from its submission to its answer, with every wait and retry. */
  answersMs: number[];
}

export interface Figures {
  servedPerSecond: number;
  refusedPerSecond: number;
  /** Undefined if no call was served. */
  medianMs: number | undefined;
  slowestMs: number | undefined;
}

/** Calls a second, at one reading. */
export interface Point {
  served: number;
  refused: number;
  quota: number;
  limit: number | undefined;
}

export const READING_MS = 500;
export const CHART_POINTS = 60;
export const SUMMARY_SECONDS = 5;
/** At a low quota, one period alone holds too few calls for a steady line. */
const PERIODS_A_POINT = 2;

function sumUp(periods: Period[]): Figures {
  const seconds = periods.reduce((sum, period) => sum + period.seconds, 0) || 1;
  const answersMs = periods.flatMap((period) => period.answersMs).sort((a, b) => a - b);
  return {
    servedPerSecond: answersMs.length / seconds,
    refusedPerSecond: periods.reduce((sum, period) => sum + period.refused, 0) / seconds,
    medianMs: answersMs[Math.floor(answersMs.length / 2)],
    slowestMs: answersMs.at(-1),
  };
}

/** One client's recent answers, as figures and as the points of a chart. */
export class Tally {
  /** Oldest first. */
  points: readonly Point[] = [];
  figures: Figures = sumUp([]);
  #periods: Period[] = [];
  #open: Omit<Period, 'seconds'> = { refused: 0, answersMs: [] };
  #openedAt = performance.now();

  noteServed(answerMs: number): void {
    this.#open.answersMs.push(answerMs);
  }

  noteRefused(): void {
    this.#open.refused++;
  }

  takeReading(quota: number, limit: number | undefined): void {
    const now = performance.now();
    // Measured, since timers come late in a busy or hidden tab.
    const period = { ...this.#open, seconds: (now - this.#openedAt) / 1000 };
    this.#open = { refused: 0, answersMs: [] };
    this.#openedAt = now;
    this.#periods = [...this.#periods, period].slice((-SUMMARY_SECONDS * 1000) / READING_MS);
    this.figures = sumUp(this.#periods);
    const { servedPerSecond: served, refusedPerSecond: refused } = sumUp(this.#periods.slice(-PERIODS_A_POINT));
    this.points = [...this.points, { served, refused, quota, limit }].slice(-CHART_POINTS);
  }
}
