import type { RetryPolicy, TaskOptions } from '@fyflow/core';
import { checkCallSettings, checkNumber, label } from '@fyflow/core/support';

/** The task options that can cross machines. */
export interface ClusterTaskOptions
  extends Omit<TaskOptions, 'transfer' | 'affinity' | 'queueTimeoutMs' | 'retryPolicy'> {
  /** A whole number from -1,048,575 to 1,048,575. Higher starts first. Default 0. */
  priority?: number;
  /** How failures are retried. It takes no `retryIf`, as a function cannot be stored. */
  retryPolicy?: Omit<RetryPolicy, 'retryIf'>;
}

/** BullMQ has priorities from 1 to 2²¹ − 1. */
export const HIGHEST_PRIORITY = 2 ** 20 - 1;

/** Where a job with no priority stands among BullMQ's, which are served lowest first. */
export const PLAIN_PRIORITY = HIGHEST_PRIORITY + 1;

const priority = checkNumber(
  `a whole number from -${HIGHEST_PRIORITY} to ${HIGHEST_PRIORITY} on a cluster`,
  (n) => Number.isInteger(n) && Math.abs(n) <= HIGHEST_PRIORITY,
);

function cannotCross(name: string, advice: string): never {
  throw new TypeError(`${name} cannot cross machines: ${advice}`);
}

/** Returns the options that were given, in their checked form. */
export function checkTaskOptions(given: unknown): ClusterTaskOptions {
  if (given == null) return {};
  const settings = checkCallSettings(given);
  if (settings.transfer) cannotCross('transfer', 'leave it out, and the buffers are copied');
  if ((given as TaskOptions).affinity != null)
    cannotCross('affinity', 'any node may take a job. Pass it to context.run on the node');
  if (settings.queueTimeoutMs) cannotCross('queueTimeoutMs', 'bound the wait with signal: AbortSignal.timeout(ms)');
  if (settings.retryPolicy?.retryIf)
    cannotCross('retryPolicy.retryIf', "put it in the pool's retryPolicy on the nodes");
  const checked: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(given)) {
    if (value == null || (name === 'limitKey' && value === '')) continue;
    if (name === 'id' || name === 'limitKey') checked[name] = label(name, value);
    else if (name === 'priority') checked[name] = priority(name, value);
    else if (name in settings && name !== 'optional' && name !== 'handleRejection') {
      checked[name] = settings[name as keyof typeof settings];
    }
  }
  return checked;
}
