import type { Place } from '../workers/pool/place.ts';
import type { TaskQueue } from './task-queue.ts';

/** Why a task is not running. */
export type WaitReason =
  | 'running'
  | 'ended'
  | 'duplicate'
  | 'delayed'
  | 'backoff'
  | 'paused'
  | 'pool-gave-up'
  | 'group'
  | 'store'
  | 'over-limit'
  | 'resident-group'
  | 'worker-starting'
  | 'pool-full';

/** Why a task waits that no group holds back. It may be pinned to a place. */
export function poolReason({ pool, residency }: TaskQueue, place?: Place): { reason: WaitReason; group?: string } {
  const group = (place ? !pool.workerAt(place) : pool.live === 0) ? residency?.awaitedGroup()?.id : undefined;
  if (group) return { reason: 'resident-group', group };
  return { reason: pool.ready.length === 0 ? 'worker-starting' : 'pool-full' };
}
