import { now } from '../../base/time/clock.ts';
import { afterRealTurn, afterThisStep } from '../../base/time/turns.ts';

/** A quick parent or child answers sooner than this, and a wake-up takes longer. */
const PATIENCE_MS = 0.06;
/** Timers and I/O then get their turn. */
const LONGEST_MS = 2;
/** It also ends by count, since a faked clock stands still. */
const MOST_IDLE_LOOKS = 1000;
const MOST_LOOKS = 50_000;
/** After each time in a row that it has heard too little, twice as many chances are passed up, and at most this many. */
const LONGEST_PAUSE = 64;
const LEAST_NEWS = 3;

export interface Listened {
  /** Reports what has come. Returns whether anything had. */
  look(): boolean;
  /** Nobody is looking any more, so it has to be woken again. */
  leave(): void;
}

/** Watches inboxes between microtasks while a parent and its children trade messages, so that neither side has to wake the other. */
export class Listener {
  readonly #sources = new Set<Listened>();
  #startedAt = 0;
  #heardAt = 0;
  #looks = 0;
  #lastNewsLook = 0;
  #news = 0;
  #pause = 0;
  #nextPause = 0;
  #isResting = false;

  has(source: Listened): boolean {
    return this.#sources.size > 0 && this.#sources.has(source);
  }

  add(source: Listened): void {
    if (this.#sources.size === 0) {
      if (this.#isResting || this.#pause-- > 0) return;
      this.#startedAt = this.#heardAt = now();
      this.#looks = this.#lastNewsLook = this.#news = 0;
      afterThisStep(this.#look);
    }
    this.#sources.add(source);
  }

  readonly #look = (): void => {
    let isOver = true;
    try {
      let hasNews = false;
      for (const source of this.#sources) if (source.look()) hasNews = true;
      isOver = this.#isOver(hasNews, now());
    } finally {
      if (isOver) this.#stop();
      else afterThisStep(this.#look);
    }
  };

  #isOver(hasNews: boolean, time: number): boolean {
    const looks = ++this.#looks;
    if (hasNews) {
      this.#news++;
      this.#heardAt = time;
      this.#lastNewsLook = looks;
    }
    if (time - this.#heardAt > PATIENCE_MS || looks - this.#lastNewsLook > MOST_IDLE_LOOKS) return true;
    return time - this.#startedAt > LONGEST_MS || looks > MOST_LOOKS;
  }

  #stop(): void {
    const sources = [...this.#sources];
    const isWorthIt = this.#news >= LEAST_NEWS;
    const mustYield = now() - this.#startedAt > LONGEST_MS || this.#looks > MOST_LOOKS;
    this.#sources.clear();
    this.#nextPause = isWorthIt ? 0 : Math.min(2 * this.#nextPause + 1, LONGEST_PAUSE);
    this.#pause = this.#nextPause;
    this.#isResting = mustYield;
    if (mustYield) afterRealTurn(() => (this.#isResting = false));
    for (const source of sources) source.leave();
  }
}
