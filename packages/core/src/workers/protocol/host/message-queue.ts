import { estimateBytes } from '../../../base/estimate-bytes.ts';
import { Deque } from '../../../base/structures/deque.ts';
import { now } from '../../../base/time/clock.ts';
import { Slice } from '../../../base/time/slice.ts';
import { FAILED, type GuestMessage, REPORTED, SPAWN_LOST, SUCCEEDED } from '../messages.ts';
import { MOST_UNREAD_BYTES, MOST_UNREAD_REPORTS } from '../report-window.ts';

/** A report is likely to have a slow listener. For other messages a clock read each would cost too much. */
const MESSAGES_PER_CLOCK_READ = 32;
/** If that many take less, a whole backlog is read in a few milliseconds, and keeping them would cost more than it saves. */
const QUICK_MS = 0.16;

export interface MessageReceiver {
  receive(message: GuestMessage, time: number): void;
  /** Undefined where the worker cannot be made to wait by leaving its messages unread. */
  readonly setReading: ((isReading: boolean) => void) | undefined;
}

interface Waiting {
  message: GuestMessage | (() => void);
  readonly bytes: number;
}

/** Hands a worker's messages over in order, in slices of time, so that slow listeners leave timers and I/O their turn. */
export class MessageQueue {
  readonly #receiver: MessageReceiver;
  /** The count that a `ReportWindow` reads. */
  readonly #delivered: Int32Array | undefined;
  readonly #waiting = new Deque<Waiting>();
  /** The runs whose outcome is among those waiting. */
  readonly #answered = new Set<number>();
  readonly #slice = new Slice(() => this.#deliver(false));
  #bytes = 0;
  #unclocked = 0;
  #clockedAt = 0;
  #slowInRow = 0;

  constructor(receiver: MessageReceiver, reportCount: SharedArrayBuffer | undefined) {
    this.#receiver = receiver;
    this.#delivered = reportCount && new Int32Array(reportCount);
  }

  push(message: GuestMessage, time: number): void {
    if (this.#waiting.size > 0 || this.#hasTakenTooLong(message)) this.#keep(message);
    else this.#receive(message, time);
  }

  /** Calls back once all that has come so far has been handed over. */
  whenEmpty(callback: () => void): void {
    if (this.#waiting.size === 0) callback();
    else this.#waiting.push({ message: callback, bytes: 0 });
  }

  hasOutcomeOf(serial: number): boolean {
    return this.#answered.has(serial);
  }

  flush(): void {
    this.#deliver(true);
  }

  /** Also for a message that could not be read, as that may have been a report. */
  noteReportDelivered(): void {
    if (this.#delivered !== undefined) Atomics.add(this.#delivered, 0, 1);
  }

  get #isFull(): boolean {
    return this.#waiting.size >= MOST_UNREAD_REPORTS || this.#bytes >= MOST_UNREAD_BYTES;
  }

  #hasTakenTooLong(message: GuestMessage): boolean {
    if (message[0] === REPORTED) return this.#slice.isSpent(now());
    if (++this.#unclocked < MESSAGES_PER_CLOCK_READ) return false;
    const time = now();
    this.#slowInRow = time - this.#clockedAt < QUICK_MS ? 0 : this.#slowInRow + 1;
    this.#unclocked = 0;
    this.#clockedAt = time;
    // One slow stretch is only the pause before a read, or a garbage collection.
    return this.#slowInRow > 1 && this.#slice.isSpent(time);
  }

  #keep(message: GuestMessage): void {
    const { last } = this.#waiting;
    const canWait = this.#delivered !== undefined || this.#receiver.setReading !== undefined;
    // Where nothing can slow the worker down, the latest progress of a run stands for what came just before it.
    if (!canWait && this.#isFull && last !== undefined && isProgressOfOneRun(last.message, message)) {
      last.message = message;
      return;
    }
    if (message[0] === SUCCEEDED || message[0] === FAILED) this.#answered.add(message[1]);
    const bytes = message[0] === REPORTED && this.#delivered === undefined ? estimateBytes(message[2]) : 0;
    this.#bytes += bytes;
    this.#waiting.push({ message, bytes });
    if (this.#isFull) this.#receiver.setReading?.(false);
  }

  #deliver(isWhole: boolean): void {
    while (this.#waiting.size > 0) {
      const time = now();
      if (!isWhole && this.#slice.isSpent(time)) break;
      const { message, bytes } = this.#waiting.shift() as Waiting;
      this.#bytes = this.#waiting.size === 0 ? 0 : this.#bytes - bytes;
      if (typeof message === 'function') message();
      else {
        if (message[0] === SUCCEEDED || message[0] === FAILED) this.#answered.delete(message[1]);
        this.#receive(message, time);
      }
    }
    if (!this.#isFull) this.#receiver.setReading?.(true);
  }

  #receive(message: GuestMessage, time: number): void {
    this.#receiver.receive(message, time);
    if (message[0] === REPORTED || message[0] === SPAWN_LOST) this.noteReportDelivered();
  }
}

function isProgressOfOneRun(a: Waiting['message'], b: GuestMessage): boolean {
  if (typeof a === 'function' || a[0] !== REPORTED || b[0] !== REPORTED) return false;
  return a[1] === b[1] && a[2][0] === 'progress' && b[2][0] === 'progress';
}
