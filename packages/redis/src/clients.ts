// The little that the store needs of a client, for ioredis and its fork iovalkey, and for node-redis.
import { ignore, refuse } from '@fyflow/core/support';

/** A client or a cluster of ioredis, iovalkey or node-redis. */
export interface RedisClient {
  /** Makes the connection on which the store listens. */
  duplicate(): unknown;
  /** Tells the store when the client has connected. */
  on(event: 'ready', listener: () => void): unknown;
}

export interface Subscription {
  onMessage(text: string): void;
  onListening(isListening: boolean): void;
}

export interface Client {
  /** What sets its keys apart from those of the same name. Channels have no such thing. */
  readonly namespace: string;
  run(command: 'EVAL' | 'EVALSHA', script: string, keys: string[], args: string[]): Promise<unknown>;
  /** On a connection of its own, which lasts while the client is open. Returns the function that ends it. */
  subscribe(channels: string[], subscription: Subscription): () => void;
}

interface Emitter {
  on(event: string, listener: (...args: string[]) => void): this;
  off(event: string, listener: () => void): this;
}

interface IoRedis extends Emitter {
  readonly status: string;
  readonly options: { db?: number; keyPrefix?: string; redisOptions?: { keyPrefix?: string } };
  eval(script: string, keyCount: number, rest: string[]): Promise<unknown>;
  evalsha(sha: string, keyCount: number, rest: string[]): Promise<unknown>;
  duplicate(): IoRedis;
  connect(): Promise<void>;
  subscribe(...channels: string[]): Promise<unknown>;
  disconnect(): void;
}

interface NodeRedis extends Emitter {
  readonly isOpen: boolean;
  readonly options?: { database?: number; keyPrefix?: string };
  eval(script: string, options: { keys: string[]; arguments: string[] }): Promise<unknown>;
  evalSha(sha: string, options: { keys: string[]; arguments: string[] }): Promise<unknown>;
  duplicate(): NodeRedis;
  connect(): Promise<unknown>;
  subscribe(channels: string[], listener: (text: string) => void): Promise<void>;
  destroy(): unknown;
}

export function adapt(client: unknown): Client {
  const has = (name: string): boolean => typeof (client as Record<string, unknown> | undefined)?.[name] === 'function';
  if (has('then')) throw new TypeError('redisStore needs a client, and was given a promise: await it first');
  if (has('duplicate') && has('defineCommand')) return fromIoRedis(client as IoRedis);
  if (has('duplicate') && has('evalSha') && has('destroy')) return fromNodeRedis(client as NodeRedis);
  return refuse(
    'The client',
    client,
    'a client or a cluster of ioredis, iovalkey, or node-redis 5 or later (and no pool)',
  );
}

function fromIoRedis(client: IoRedis): Client {
  const { db = 0, redisOptions, keyPrefix = redisOptions?.keyPrefix ?? '' } = client.options;
  const listen: Listen = (channels, { onMessage, onListening }) => {
    const own = client.duplicate();
    own.on('error', ignore).on('close', () => onListening(false));
    own.on('message', (_channel, text) => onMessage(text as string));
    own.on('ready', () => own.subscribe(...channels).then(() => onListening(true), ignore));
    if (own.status === 'wait') own.connect().catch(ignore);
    return () => own.disconnect();
  };
  return {
    namespace: `${db}:${keyPrefix}`,
    run: (command, script, keys, args) =>
      client[command === 'EVAL' ? 'eval' : 'evalsha'](script, keys.length, keys.concat(args)),
    subscribe: whileOpen(client, () => client.status !== 'wait' && client.status !== 'end', listen),
  };
}

function fromNodeRedis(client: NodeRedis): Client {
  const listen: Listen = (channels, { onMessage, onListening }) => {
    const own = client.duplicate();
    let isSubscribed = false;
    own.on('error', ignore).on('reconnecting', () => onListening(false));
    // It subscribes again by itself before it says so.
    own.on('ready', () => isSubscribed && onListening(true));
    const subscribing = own
      .connect()
      .then(() => own.subscribe(channels, onMessage))
      .then(() => {
        isSubscribed = true;
        onListening(true);
      }, ignore);
    const end = (): void => void (own.isOpen && own.destroy());
    // A socket would outlive a client that is destroyed while it connects, so that waits until the try is over.
    return () => {
      subscribing.then(end);
      own.on('error', end);
    };
  };
  return {
    namespace: `${client.options?.database ?? 0}:${client.options?.keyPrefix ?? ''}`,
    run: (command, script, keys, args) =>
      client[command === 'EVAL' ? 'eval' : 'evalSha'](script, { keys, arguments: args }),
    subscribe: whileOpen(client, () => client.isOpen, listen),
  };
}

type Listen = Client['subscribe'];

/** So that a program which closes its client, and not the store, can still end. */
function whileOpen(client: Emitter, isOpen: () => boolean, listen: Listen): Listen {
  return (channels, subscription) => {
    let end: (() => void) | undefined;
    const open = (): void => {
      end ??= listen(channels, subscription);
    };
    const close = (): void => {
      end?.();
      end = undefined;
      subscription.onListening(false);
    };
    const events = Object.entries({ connect: open, end: close, disconnect: close });
    for (const [event, listener] of events) client.on(event, listener);
    if (isOpen()) open();
    return () => {
      for (const [event, listener] of events) client.off(event, listener);
      close();
    };
  };
}
