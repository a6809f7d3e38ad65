import type { RedisClient, RedisQueueBackend } from 'bullmq';
import { explained } from '../errors.ts';
import type { Link } from './link.ts';
import { checkHashTag, checkKeyPrefix } from './link-options.ts';
import type { Script } from './lua/script.ts';

type Argument = string | number;

/** A queue's name may hold no colon. */
export const queueNameOf = encodeURIComponent;

/** One connection, for the queue of one pool. Commands reach Redis in the order that they are sent. */
export class Channel {
  readonly link: Link;
  readonly backend: RedisQueueBackend;
  readonly #defined = new Set<Script>();
  #client: RedisClient | undefined;

  constructor(link: Link, backend: RedisQueueBackend) {
    this.link = link;
    this.backend = backend;
  }

  /** Rejects if Redis is silent for too long. The command is sent again through an outage, so it must be safe to repeat. */
  ask<T>(command: () => Promise<T>): Promise<T> {
    return this.link.reach(this.#ready, command).catch((error) => Promise.reject(explained(error)));
  }

  /** Runs a script as a command of `ask`. */
  run<T>(script: Script, args: readonly Argument[] = []): Promise<T> {
    return this.ask(() => this.send<T>(script, args));
  }

  /** Runs a script, however long Redis is away. */
  insist<T>(script: Script, args: readonly Argument[]): Promise<T> {
    return this.link.persist(() =>
      this.#client ? this.send<T>(script, args) : this.#ready().then(() => this.send<T>(script, args)),
    );
  }

  /** Sends a script once, and at once. Some command of `ask` must have been answered before. */
  send<T>(script: Script, args: readonly Argument[]): Promise<T> {
    const { backend } = this;
    const client = this.#client as RedisClient;
    if (!this.#defined.has(script)) client.defineCommand(script.name, { numberOfKeys: 1, lua: script.lua });
    this.#defined.add(script);
    // The one key leads a Redis Cluster to the shard that has the others.
    return client.runCommand(script.name, [backend.keys.meta, backend.qualifiedName, ...args]);
  }

  readonly #ready = async (): Promise<void> => {
    if (this.#client) return;
    await this.backend.waitUntilReady();
    const client = await this.backend.client;
    // A URL can hold one too.
    checkKeyPrefix(client);
    if (/^cluster_enabled:1/m.test(await client.info())) checkHashTag(this.link.settings.prefix);
    this.#client = client;
  };
}
