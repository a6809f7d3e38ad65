import { now } from '@fyflow/core/support';

const REPEAT_AFTER_MS = 60_000;

/** A trouble with Redis meets every job and every connection, again and again. This passes it on once, until it has been over for a minute. */
export class Complaints {
  readonly #lastSeen = new Map<string, number>();
  readonly #onError: (error: Error) => void;

  constructor(onError: (error: Error) => void) {
    this.#onError = onError;
  }

  readonly note = (error: Error): void => {
    const time = now();
    // Redis adds which script it was.
    const trouble = error.message.replace(/ script: .*/s, '');
    for (const [other, at] of this.#lastSeen) if (time - at > REPEAT_AFTER_MS) this.#lastSeen.delete(other);
    const isNew = !this.#lastSeen.has(trouble);
    this.#lastSeen.set(trouble, time);
    if (isNew) this.#onError(error);
  };
}
