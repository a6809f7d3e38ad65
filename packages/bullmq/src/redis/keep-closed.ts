import { ignore } from '@fyflow/core/support';
import type { RedisClient } from 'bullmq';

/**
 * BullMQ reopens a blocking connection that it was mending when it was closed, and that would hold the process
 * open for ever. Blocking connections are always BullMQ's own, never the user's client.
 */
export function keepClosed(blockingClient: Promise<RedisClient> | undefined): void {
  blockingClient?.then((client) => {
    const disconnect = () => client.disconnect();
    for (const event of ['reconnecting', 'connect', 'ready']) client.on(event, disconnect);
    client.on('error', ignore);
  }, ignore);
}
