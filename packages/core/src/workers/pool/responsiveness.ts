import { Alarm } from '../../base/time/alarm.ts';
import { now } from '../../base/time/clock.ts';
import { afterTurn } from '../../base/time/turns.ts';
import type { WorkerWrapper } from '../wrapper.ts';

/** A thread that leaves a run unbegun for this long, with a slot free, is blocked. */
export const BLOCKED_AFTER_MS = 10;
/** What a thread has shown before a break this long says nothing of its next tasks. */
const FORGET_AFTER_MS = 50;

/** For this long after it was blocked, a thread is expected to be blocked again. */
const SUSPECT_MS = 1000;

export interface WatchedSlots {
  readonly load: number;
  readonly ahead: number;
  readonly runsBegun: number;
  /** Whether a slot is free for a run that was sent ahead. */
  readonly hasFreeSlot: boolean;
  recall(): void;
}

/**
 * Keeps runs from waiting behind one that blocks a thread with several slots. A run that can be taken back is, once it
 * has waited. Others are given only a few at a time, and more once the thread has answered a ping in good time.
 */
export class Responsiveness {
  readonly #slots: WatchedSlots;
  readonly #wrapper: WorkerWrapper;
  readonly #alarm = new Alarm(false);
  #isBlocked = false;
  #blockedAt: number | undefined;
  #patienceMs = BLOCKED_AFTER_MS;
  #recalledAt = 0;
  /** Runs that were given since the last ping that was answered, and how many of them may be. */
  #unconfirmed = 0;
  #window = 1;
  #ping: { time: number; covers: number } | undefined;

  constructor(slots: WatchedSlots, wrapper: WorkerWrapper) {
    this.#slots = slots;
    this.#wrapper = wrapper;
  }

  get mayBlock(): boolean {
    if (this.#blockedAt !== undefined && now() - this.#blockedAt > SUSPECT_MS) this.#blockedAt = undefined;
    return this.#isBlocked || this.#blockedAt !== undefined;
  }

  /** For a thread that has runs already. After a `false`, the thread's answer makes `onPong` be called. */
  accepts(isRecallable: boolean): boolean {
    if (this.#isBlocked) return false;
    if (isRecallable || Math.min(this.#slots.load, this.#unconfirmed) < this.#window) return true;
    this.#sendPing();
    return false;
  }

  /** `idleMs` is how long the thread has had nothing to do. */
  noteGiven(isRecallable: boolean, idleMs: number): void {
    if (idleMs > FORGET_AFTER_MS) this.#window = 1;
    this.#unconfirmed++;
    if (isRecallable && !this.#alarm.isSet) this.#watch();
  }

  noteProgress(): void {
    this.#isBlocked = false;
  }

  onPong(): void {
    const ping = this.#ping;
    if (ping === undefined) return;
    const time = now();
    const isPrompt = !this.#isBlocked && time - ping.time < BLOCKED_AFTER_MS;
    this.#window = isPrompt ? 2 * this.#window : 1;
    if (!isPrompt) this.#blockedAt = time;
    this.#unconfirmed -= ping.covers;
    this.#ping = undefined;
    this.#isBlocked = false;
  }

  stop(): void {
    this.#alarm.clear();
  }

  #watch(): void {
    const { runsBegun, hasFreeSlot } = this.#slots;
    if (now() - this.#recalledAt > SUSPECT_MS + 2 * this.#patienceMs) this.#patienceMs = BLOCKED_AFTER_MS;
    this.#alarm.setIn(this.#patienceMs, () => this.#wrapper.poll(() => this.#check(runsBegun, hasFreeSlot)));
  }

  #check(runsBegun: number, hadFreeSlot: boolean): void {
    const slots = this.#slots;
    if (slots.runsBegun !== runsBegun) this.#patienceMs = BLOCKED_AFTER_MS;
    if (slots.ahead === 0) return;
    if (slots.runsBegun === runsBegun && hadFreeSlot && slots.hasFreeSlot) {
      this.#isBlocked = true;
      // Or a thread that is always a little slower than this would never begin another run.
      this.#patienceMs *= 2;
      this.#recalledAt = now();
      slots.recall();
      this.#sendPing();
    } else this.#watch();
  }

  #sendPing(): void {
    if (this.#ping !== undefined) return;
    const ping = { time: Infinity, covers: this.#unconfirmed };
    this.#ping = ping;
    this.#wrapper.ping?.();
    // The time only runs once the host has had its chance to hear the answer, or its own lag would count against the thread.
    afterTurn(() => afterTurn(() => (ping.time = now())));
  }
}
