import type { Run } from '../../run.ts';
import { cloneError } from '../clone-error.ts';
import { encodeError } from '../error-codec.ts';
import { ANSWER, type ChildMessage, type HostMessage, REFUSAL } from '../messages.ts';
import type { Outbox } from '../outbox.ts';

/** Submits the children that a thread's runs ask for, and sends their outcomes back. */
export class ChildCalls {
  /** Cleared once nobody is left to hear. */
  #outbox: Outbox<HostMessage> | undefined;
  /** For the calls that have a signal in the thread. */
  readonly #controllers = new Map<number, AbortController>();
  readonly #onAnswer: () => void;

  constructor(outbox: Outbox<HostMessage>, onAnswer: () => void) {
    this.#onAnswer = onAnswer;
    this.#outbox = outbox;
  }

  start(parent: Run, message: ChildMessage): void {
    const call = message[3];
    let options = message[6];
    if (message[7]) {
      const controller = new AbortController();
      this.#controllers.set(call, controller);
      options = { ...options, signal: controller.signal };
    }
    try {
      parent.runChild(message[4], message[5], options).then(
        (result) => this.#answer(call, result),
        (error) => this.refuse(call, error),
      );
    } catch (error) {
      this.refuse(call, error);
    }
  }

  cancel(call: number, reason: unknown): void {
    this.#controllers.get(call)?.abort(reason);
  }

  refuse(call: number, error: unknown): void {
    this.#controllers.delete(call);
    this.#outbox?.post([REFUSAL, call, encodeError(error)]);
  }

  close(): void {
    this.#outbox = undefined;
  }

  #answer(call: number, result: unknown): void {
    this.#controllers.delete(call);
    try {
      this.#outbox?.write([ANSWER, call, result]);
      this.#onAnswer();
    } catch (error) {
      this.refuse(call, cloneError('result of a child', error));
    }
  }
}
