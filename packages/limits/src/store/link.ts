import { Alarm, messageOf, now } from '@fyflow/core/support';
import type { StoreAnswer, StoreBackend, StoreReply, StoreRequest } from './backend.ts';

const FIRST_TIMEOUT_MS = 2000;
/** A process that was blocked gets this long to read an answer that came meanwhile. */
const LAST_CHANCE_MS = 100;
const FIRST_RETRY_MS = 50;
const LONGEST_RETRY_MS = 500;
const LEAST_GRACE_MS = 250;

export type RequestBody = Pick<StoreRequest, 'isRestoring' | 'limits' | 'pauses' | 'buckets' | 'asks'>;

export interface LinkEvents {
  onAnswer(answer: StoreAnswer): void;
  /** The request may or may not have been applied. */
  onNoAnswer(): void;
  /** The backend no longer has all that it was told, and has not applied the request. */
  onDataLost(): void;
  onOutage(error: Error): void;
  onRecovery(): void;
  /** Another request may be sent. */
  onFree(): void;
}

/** One request at a time to a backend, and what its answers say of that backend's health. */
export class Link {
  readonly sender: string = crypto.randomUUID();
  outage: Error | undefined;
  /** From a request until its answer or, after a failure, until the next try is due. */
  isBusy = false;
  /** Of the next request. */
  serial = 1;
  /** As in `Sending`. */
  clockOffset: number | undefined;
  readonly #backend: StoreBackend;
  readonly #leaseMs: number;
  readonly #events: LinkEvents;
  readonly #alarm = new Alarm(false);
  #acknowledged = 0;
  /** Until then the backend has to know of `acknowledged`. */
  #keptUntil = 0;
  #roundTripMs = 0;
  #failures = 0;

  constructor(backend: StoreBackend, leaseMs: number, events: LinkEvents) {
    this.#backend = backend;
    this.#leaseMs = leaseMs;
    this.#events = events;
  }

  /** Whether the backend should hold anything of this process. */
  get isKnown(): boolean {
    return this.#acknowledged > 0 && now() < this.#keptUntil;
  }

  /** `mattersMs` is how long what it says can count after its lease. */
  send(body: RequestBody, mattersMs: number): void {
    const sentAt = now();
    const serial = this.serial++;
    const leaseMs = this.#leaseMs;
    const acknowledged = this.isKnown ? this.#acknowledged : 0;
    const acknowledgedUntil = this.#keptUntil + leaseMs + (this.clockOffset ?? 0);
    const keptUntil = Math.max(this.#keptUntil, sentAt + leaseMs + mattersMs);
    // One lease longer, so that a request which is slow on its way does not find it gone.
    const keepMs = Math.ceil(keptUntil - sentAt + leaseMs);
    const graceMs = LEAST_GRACE_MS + 2 * this.#roundTripMs;
    let isOpen = true;
    const once = (act: () => void): void => {
      if (!isOpen) return;
      isOpen = false;
      this.#alarm.clear();
      act();
    };
    const timeoutMs = Math.min(leaseMs / 2, FIRST_TIMEOUT_MS * 2 ** this.#failures);
    this.isBusy = true;
    this.#alarm.setIn(timeoutMs, () =>
      this.#alarm.setIn(LAST_CHANCE_MS, () => once(() => this.#fail(new Error(`No answer in ${timeoutMs} ms`)))),
    );
    this.#backend
      .exchange({ sender: this.sender, serial, acknowledged, acknowledgedUntil, keepMs, leaseMs, graceMs, ...body })
      .then(
        (reply) => once(() => this.#receive(reply, serial, sentAt, keptUntil)),
        (error) => once(() => this.#fail(error)),
      );
  }

  #receive(reply: StoreReply, serial: number, sentAt: number, keptUntil: number): void {
    const events = this.#events;
    const hasRecovered = this.outage !== undefined;
    this.outage = undefined;
    this.#failures = 0;
    this.#roundTripMs = now() - sentAt;
    this.clockOffset = reply.time - now();
    this.isBusy = false;
    if (reply.outcome === 'applied') {
      this.#acknowledged = serial;
      this.#keptUntil = keptUntil;
      events.onAnswer(reply);
    } else events.onNoAnswer();
    if (reply.outcome === 'lost') {
      this.#acknowledged = 0;
      events.onDataLost();
    }
    if (hasRecovered) events.onRecovery();
    events.onFree();
  }

  #fail(cause: unknown): void {
    const isNew = this.outage === undefined;
    this.outage = new Error(`${this.#backend.name} is out of reach: ${messageOf(cause)}`, { cause });
    this.#alarm.setIn(Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++), () => {
      this.isBusy = false;
      this.#events.onFree();
    });
    this.#events.onNoAnswer();
    if (isNew) this.#events.onOutage(this.outage);
  }
}
