import type { StoredReport } from '../format/job.ts';
import { keepsEventsSmall, MOST_IN_EVENT } from '../format/outcome.ts';
import { checkSize, encodeValue } from '../format/values.ts';
import type { Channel } from '../redis/channel.ts';
import { REPORT } from '../redis/lua/node.ts';
import type { TakenJob } from './job.ts';

/** Beyond this many unanswered bytes, reports are dropped. A task cannot wait for Redis, and they would pile up here. */
const MOST_UNSENT_BYTES = 16 * 2 ** 20;
const BYTES_PER_REPORT = 1024;

/** Passes what tasks report on to the handles that wait for them. */
export class Reporter {
  readonly #channel: Channel;
  readonly #maxBytes: number;
  #unsentBytes = 0;

  constructor(channel: Channel, maxBytes: number) {
    this.#channel = channel;
    this.#maxBytes = maxBytes;
  }

  send({ id, data }: TakenJob, type: StoredReport['type'], value: unknown): void {
    if (this.#unsentBytes > MOST_UNSENT_BYTES) return;
    const detail = this.#encode(type, value);
    if (detail === undefined) return;
    const bytes = BYTES_PER_REPORT + detail.length;
    const isAside = detail.length > MOST_IN_EVENT && keepsEventsSmall(data);
    const args = isAside
      ? [JSON.stringify({ type }), detail]
      : [JSON.stringify({ type, detail } satisfies StoredReport)];
    this.#unsentBytes += bytes;
    this.#channel
      .send(REPORT, [id, ...args])
      .catch(this.#channel.link.report)
      .finally(() => (this.#unsentBytes -= bytes));
  }

  #encode(type: StoredReport['type'], value: unknown): string | undefined {
    try {
      const detail = encodeValue(type, value);
      checkSize(type, detail, 'maxResultBytes', this.#maxBytes);
      return detail;
    } catch (cause) {
      this.#channel.link.report(new Error(`A ${type} event cannot be stored, and was dropped`, { cause }));
      return undefined;
    }
  }
}
