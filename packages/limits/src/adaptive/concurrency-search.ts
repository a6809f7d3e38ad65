import { Round } from './round.ts';

/** As logarithms: this much slower than usual is overload, within this there is room to climb, and a fall aims for this. */
const OVERLOADED = Math.log(1.3);
const HEALTHY = Math.log(1.12);
const AIM = Math.log(1.1);
/** A run this much quicker than usual has most likely been turned away. */
const CUT_SHORT = Math.log(10);
const FIRST_LIMIT = 4;
const TRIAL_FALL = 1 / 2;
const DEEPEST_FALL = 1 / 8;
const SETBACK_FALL = 0.7;
const LEAST_SAMPLES = 12;
const MOST_SAMPLES = 400;
/** A round ends once its level is known to within this, or lies this many standard errors from what would decide. */
const PRECISION = 0.06;
const CERTAINTY = 3;
/** The usual run time may itself have been measured under load, so a lower limit is tried now and then, ever more seldom. */
const ROUNDS_TO_TRIAL = 64;
const ROUNDS_TO_SECOND_OPINION = 4;
/** With longer runs a trial is dear, and is only made of a limit that binds. */
const CHEAP_TRIAL = Math.log(2000);

/** What is under way as a run ends. */
export interface Load {
  readonly held: number;
  readonly runs: number;
  readonly ceiling: number;
}

interface Fall {
  readonly before: Round;
  readonly limit: number;
  /** The level below which it has helped. */
  readonly mark: number;
}

/**
 * Finds how much a service can have under way, by comparing rounds of runs with the usual run time. A fall has to make runs
 * quicker. If it does not, the work itself has become slower: the fall is taken back, and that time is the usual one.
 */
export class ConcurrencySearch {
  /** `Infinity` while nothing holds it beneath the ceiling. */
  limit = FIRST_LIMIT;
  /** While it is set, the limit doubles with each round. The first rounds show the run time with no load. */
  isOpening = true;
  /** Rises with each round. */
  epoch = 0;
  #round = new Round();
  #usual: Round | undefined;
  /** One that has yet to prove itself. */
  #fall: Fall | undefined;
  /** Whether the last round was slow. It may have begun before the service slowed, so the next is what a fall is judged by. */
  #wasSlow = false;
  #roundsToTrial = ROUNDS_TO_TRIAL;
  #roundsBetweenTrials = ROUNDS_TO_TRIAL;
  #step = 0;
  #setBackAt = -1;
  #hasBound = false;
  /** Runs that began before this epoch say nothing of the present limit. */
  #since = 0;
  /** How many runs of this round have been cut short. More than were under way show that the work has become quicker. */
  #cutShort = 0;

  /** For runs so long that opening round by round would take minutes. */
  open(): void {
    this.isOpening = false;
    this.#roundsToTrial = 0;
    this.#begin(Infinity);
  }

  noteBinding(): void {
    this.#hasBound = true;
  }

  /** For a refusal or a timeout of a run that began in that epoch. Those of one burst count once. */
  setBack(epoch: number, held: number): void {
    if (epoch <= this.#setBackAt) return;
    this.#setBackAt = this.epoch;
    this.#fall = undefined;
    this.#step = 0;
    this.isOpening = false;
    this.#roundsToTrial = this.#roundsBetweenTrials;
    this.#begin(Math.floor(SETBACK_FALL * Math.min(this.limit, held)));
  }

  /** In the order of their starts. `heldAtStart` is the cost that was under way once it had begun. */
  noteRun(ms: number, epoch: number, heldAtStart: number, load: Load): void {
    if (epoch < this.#since) return;
    const isCutShort = this.#usual !== undefined && Math.log(ms) < this.#usual.level - CUT_SHORT;
    if (isCutShort && ++this.#cutShort < heldAtStart / costOf(load)) return;
    const round = this.#round;
    round.add(ms, heldAtStart);
    if (round.count < LEAST_SAMPLES) return;
    const isPrecise = round.error <= PRECISION || round.count >= MOST_SAMPLES;
    const usual = this.#usual ?? round;
    const excess = round.level - usual.level;
    const doubt = CERTAINTY * Math.hypot(round.error, usual.error);
    if (this.#fall) {
      if (isPrecise || Math.abs(round.level - this.#fall.mark) > CERTAINTY * round.error)
        this.#judgeFall(this.#fall, load);
    } else if (excess - doubt > OVERLOADED) this.#onSlow(excess, load);
    else if (this.isOpening && this.#hasBound) this.#openFurther(excess < HEALTHY + doubt / 2, load);
    else if (round.count >= load.runs && (isPrecise || (this.#mayClimb(load) && excess + doubt / 2 < OVERLOADED)))
      this.#goOn(excess, doubt, load);
  }

  #mayClimb({ ceiling }: Load): boolean {
    return this.#hasBound && this.limit < ceiling;
  }

  #onSlow(excess: number, load: Load): void {
    const round = this.#round;
    if (round.load < 2 * costOf(load)) {
      this.#usual = round;
      this.#begin(this.limit);
    } else if (this.#wasSlow) this.#tryLower(Math.exp(AIM - excess), load);
    else {
      this.#begin(this.limit);
      this.#wasSlow = true;
    }
  }

  #openFurther(isHealthy: boolean, { ceiling }: Load): void {
    if (isHealthy && this.#round.load <= 2 * FIRST_LIMIT) this.#usual?.merge(this.#round, MOST_SAMPLES);
    this.#usual ??= this.#round;
    const next = isHealthy ? 2 * this.limit : this.limit;
    this.isOpening = isHealthy && next < ceiling;
    this.#step = next;
    this.#begin(next < ceiling ? next : Infinity);
  }

  #goOn(excess: number, doubt: number, load: Load): void {
    const round = this.#round;
    const usual = this.#usual;
    const cost = costOf(load);
    if (usual === undefined || excess < -doubt - HEALTHY / 2) this.#usual = round;
    else if (excess < 0 || (round.load <= usual.load + cost && excess < doubt)) usual.merge(round, MOST_SAMPLES);
    if ((this.#hasBound || round.level < CHEAP_TRIAL) && round.load >= 2 * cost && this.#roundsToTrial-- <= 0) {
      this.#roundsToTrial = this.#roundsBetweenTrials;
      this.#roundsBetweenTrials *= 2;
      this.#tryLower(TRIAL_FALL, load);
    } else if (this.#mayClimb(load) && excess < HEALTHY + doubt / 2) {
      const step = Math.max(cost, Math.min(this.#step, this.limit / (excess < HEALTHY / 2 + doubt / 3 ? 2 : 16)));
      this.#step = 2 * step;
      this.#begin(this.limit + step < load.ceiling ? this.limit + step : Infinity);
    } else {
      if (this.#hasBound) this.#step /= 2;
      this.#begin(this.limit);
    }
  }

  #judgeFall({ before, limit, mark }: Fall, load: Load): void {
    const round = this.#round;
    const usual = this.#usual as Round;
    const excess = round.level - usual.level;
    const doubt = CERTAINTY * Math.hypot(round.error, usual.error);
    this.#fall = undefined;
    if (round.level > mark) {
      if (excess > OVERLOADED) this.#roundsToTrial = ROUNDS_TO_SECOND_OPINION;
      if (excess > doubt) this.#usual = round;
      this.#begin(limit);
    } else if (round.load >= 2 * costOf(load) && (excess < -doubt - HEALTHY || excess > doubt + OVERLOADED)) {
      if (excess < 0) this.#usual = round;
      this.#tryLower(excess < 0 ? TRIAL_FALL : Math.exp(AIM - excess), load);
    } else {
      // It may have fallen too far.
      this.#step = (before.load - this.limit) / 8;
      this.#begin(this.limit);
    }
  }

  /** A fall has to be deep enough for its effect to show through the noise. */
  #tryLower(share: number, load: Load): void {
    const before = this.#round;
    const factor = Math.max(DEEPEST_FALL, Math.min(share, Math.exp(-2 * CERTAINTY * before.error)));
    const from = Math.min(before.load, load.held);
    const to = Math.max(costOf(load), Math.min(from - costOf(load), Math.round(factor * from)));
    this.#fall = {
      before,
      limit: this.limit,
      mark: before.level + Math.log(Math.max(to / from, TRIAL_FALL ** 2)) / 2.5,
    };
    this.isOpening = false;
    this.#begin(to);
  }

  #begin(limit: number): void {
    this.epoch++;
    if (limit !== this.limit) this.#since = this.epoch;
    this.limit = Math.max(1, Math.round(limit));
    this.#round = new Round();
    this.#cutShort = 0;
    this.#hasBound = this.#wasSlow = false;
  }
}

function costOf({ held, runs }: Load): number {
  return held / runs;
}
