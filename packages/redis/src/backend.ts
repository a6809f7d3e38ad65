import { createHash } from 'node:crypto';
import { messageOf } from '@fyflow/core/support';
import type { StoreBackend, StoreListener, StoreNews, StoreReply, StoreRequest } from '@fyflow/limits/store';
import type { Client } from './clients.ts';
import { EXCHANGE } from './lua/exchange.ts';

/** Gives each request to one script. */
export class RedisBackend implements StoreBackend {
  readonly name = 'Redis';
  readonly #client: Client;
  readonly #sha = createHash('sha1').update(EXCHANGE).digest('hex');
  /** What every key starts with. Its hash tag keeps them on one shard, unless the prefix has one of its own. */
  readonly #base: string;
  readonly #channel: string;

  constructor(client: Client, prefix: string) {
    this.#client = client;
    this.#base = `${prefix}:{limits}:`;
    this.#channel = `${this.#base}news:${client.namespace}`;
  }

  async exchange(request: StoreRequest): Promise<StoreReply> {
    const { sender, limits, buckets } = request;
    const base = this.#base;
    const keys = [`${base}recovery`, `${base}process:${sender}`];
    for (const { limit, key } of buckets) keys.push(`${base}${limits[limit]?.name}${key}`);
    for (const { name } of limits) keys.push(`${base}pauses:${name}`);
    const args = [JSON.stringify(request), this.#channel];
    const text = await this.#client.run('EVALSHA', this.#sha, keys, args).catch((error) => {
      if (!messageOf(error).includes('NOSCRIPT')) throw error;
      return this.#client.run('EVAL', EXCHANGE, keys, args);
    });
    return JSON.parse(String(text));
  }

  listen(sender: string, listener: StoreListener): () => void {
    return this.#client.subscribe([this.#channel, `${this.#channel}:${sender}`], {
      onMessage(text) {
        for (const news of JSON.parse(text) as StoreNews[]) listener.onNews(news);
      },
      onListening: (isListening) => listener.onListening(isListening),
    });
  }
}
