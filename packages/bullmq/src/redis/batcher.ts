import { type Deferred, defer } from '@fyflow/core/support';
import { RedisUnreachableError } from '../errors.ts';

/** Sends what is asked for in one step together. One batch at a time, so that items keep their order and each batch has all of its time limit. */
export class Batcher<Item, Answer> {
  readonly #size: number;
  readonly #send: (items: Item[]) => Promise<Answer[]>;
  readonly #isNewestFirst: boolean;
  readonly #unsent: { item: Item; answer: Deferred<Answer> }[] = [];
  #sending: Promise<void> | undefined;

  /** `send` may answer only the first items, and is then given the rest again. */
  constructor(size: number, send: (items: Item[]) => Promise<Answer[]>, isNewestFirst = false) {
    this.#size = size;
    this.#send = send;
    this.#isNewestFirst = isNewestFirst;
  }

  add(item: Item): Promise<Answer> {
    const answer = defer<Answer>();
    this.#unsent.push({ item, answer });
    this.#sending ??= Promise.resolve().then(() => this.#sendAll());
    return answer.promise;
  }

  /** Resolves once nothing is on its way. */
  async flush(): Promise<void> {
    await this.#sending;
  }

  async #sendAll(): Promise<void> {
    while (this.#unsent.length > 0) {
      const waiting = this.#unsent.splice(0);
      if (this.#isNewestFirst) waiting.reverse();
      for (let start = 0; start < waiting.length; ) {
        const batch = waiting.slice(start, start + this.#size);
        try {
          const answers = await this.#send(batch.map(({ item }) => item));
          for (const answer of answers) waiting[start++]?.answer.resolve(answer);
        } catch (error) {
          const isGone = error instanceof RedisUnreachableError;
          for (const { answer } of isGone ? [...waiting.splice(start), ...this.#unsent.splice(0)] : batch)
            answer.reject(error);
          start += batch.length;
        }
      }
    }
    this.#sending = undefined;
  }
}
