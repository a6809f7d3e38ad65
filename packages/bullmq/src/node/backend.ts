import { createRedisBackendFactory, type IRedisTransaction, type MinimalJob, RedisQueueBackend } from 'bullmq';
import type { StoredOutcome } from '../format/outcome.ts';
import { Channel, queueNameOf } from '../redis/channel.ts';
import type { Link } from '../redis/link.ts';
import type { TakenJob } from './job.ts';

type Fields = Record<string, string | number>;

/** BullMQ's scripts that end a visit, for a pipeline, and with fields to write in the same step. Each answers below 0 if the lock is gone. */
export class NodeBackend extends RedisQueueBackend {
  finish(pipeline: IRedisTransaction, { id, token }: TakenJob, { state, text }: StoredOutcome, fields?: Fields): void {
    const job = { id, opts: { attempts: 0 } } as MinimalJob;
    const name = state === 'completed' ? 'returnvalue' : 'failedReason';
    const args = this.moveToFinishedArgs(job, text, name, false, state, token, Date.now(), false, fields);
    this.execCommand(pipeline, 'moveToFinished', args);
  }

  delay(pipeline: IRedisTransaction, { id, token }: TakenJob, until: number, fieldsToUpdate?: Fields): void {
    const time = Date.now();
    const args = this.moveToDelayedArgs(id, time, token, Math.max(0, until - time), {
      skipAttempt: true,
      fieldsToUpdate,
    });
    this.execCommand(pipeline, 'moveToDelayed', args);
  }
}

export type NodeChannel = Channel<NodeBackend>;

export interface LockSettings {
  lockMs: number;
  maxStalls: number;
}

const createBackend = createRedisBackendFactory({ Backend: NodeBackend });

export function openChannel(link: Link, pool: string, { lockMs, maxStalls }: LockSettings): NodeChannel {
  const options = { ...link.options, maxStalledCount: maxStalls, stalledInterval: Math.ceil(lockMs / 2) };
  return new Channel(
    link,
    link.adopt(createBackend(queueNameOf(pool), options, { withBlockingConnection: true }) as NodeBackend),
  );
}
