import { record } from '../../../base/check.ts';
import { type Deferred, defer, ignore } from '../../../base/deferred.ts';
import { CancelledError } from '../../../base/errors.ts';
import { type ChildOptions, checkSignal } from '../../../base/options/task-options.ts';
import { transferList } from '../../../base/options/transfer.ts';
import { cloneError } from '../clone-error.ts';
import { encodeError } from '../error-codec.ts';
import { CANCEL_CHILD, CHILD, type GuestMessage } from '../messages.ts';
import type { Outbox } from '../outbox.ts';
import { POLLING } from '../ring.ts';

export interface Caller {
  readonly serial: number;
  /** Its values and children so far. */
  sent: number;
  /** Its children that have not been answered. */
  openCalls: number;
  readonly hasEnded: boolean;
}

interface Call {
  readonly caller: Caller;
  readonly answer: Deferred<unknown>;
  readonly unwatch: (() => void) | undefined;
}

/** The children that a thread's runs have asked the host for. */
export class GuestCalls {
  /** The runs that await any. */
  waiting = 0;
  /** Told whenever the host is likely to have more to say in a moment. */
  onTraffic: () => void = ignore;
  readonly #outbox: Outbox<GuestMessage>;
  readonly #open = new Map<number, Call>();
  #count = 0;

  constructor(outbox: Outbox<GuestMessage>) {
    this.#outbox = outbox;
  }

  start(caller: Caller, workerType: string, payload: unknown, given: ChildOptions | undefined): Promise<unknown> {
    const { signal, ...options } = record('Task options', given ?? {}) as ChildOptions;
    const transfer = options.transfer && transferList('transfer', options.transfer);
    if (signal != null) checkSignal('signal', signal);
    if (signal?.aborted) throw new CancelledError('The task was cancelled', { cause: signal.reason });
    const id = ++this.#count;
    const unwatch = signal ? this.#watch(id, signal) : undefined;
    const sendable = given && (transfer ? { ...options, transfer } : options);
    const message: GuestMessage = [
      CHILD,
      caller.serial,
      caller.sent + 1,
      id,
      workerType,
      payload,
      sendable,
      Boolean(signal),
    ];
    try {
      if (transfer) this.#outbox.post(message, transfer);
      else this.#outbox.write(message, POLLING);
    } catch (error) {
      unwatch?.();
      throw cloneError('payload or options of a child', error);
    }
    const answer = defer<unknown>();
    caller.sent++;
    if (caller.openCalls++ === 0) this.waiting++;
    this.#open.set(id, { caller, answer, unwatch });
    this.onTraffic();
    return answer.promise;
  }

  settle(id: number, hasSucceeded: boolean, outcome: unknown): void {
    const { caller, answer, unwatch } = this.#open.get(id) as Call;
    this.#open.delete(id);
    unwatch?.();
    this.onTraffic();
    if (--caller.openCalls === 0 && !caller.hasEnded) this.waiting--;
    if (hasSucceeded) answer.resolve(outcome);
    else answer.reject(outcome);
    // A parent that has failed will not await it any more.
    if (!hasSucceeded && outcome instanceof CancelledError) answer.promise.catch(ignore);
  }

  #watch(id: number, signal: AbortSignal): () => void {
    const cancel = (): void => this.#outbox.post([CANCEL_CHILD, id, encodeError(signal.reason)]);
    signal.addEventListener('abort', cancel);
    return () => signal.removeEventListener('abort', cancel);
  }
}
