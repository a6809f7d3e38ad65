import { FyflowScheduler } from '@fyflow/core';
import { type Checks, callback, count, duration, labels, refuse, unknownName } from '@fyflow/core/support';
import { JobQueues } from '../redis/job-queue.ts';
import { checkLinkOptions, Link, type LinkOptions, timerMs } from '../redis/link.ts';
import { ClusterNode, type NodeOptions } from './node.ts';

export interface ServeOptions extends LinkOptions, NodeOptions {}

const CHECKS: Checks<NodeOptions> = {
  pools: labels,
  lockMs: timerMs,
  maxStalls: count,
  keepFinishedMs: duration,
  onError: callback,
};
const REPEAT_ERRORS_AFTER_MS = 10_000;

/** Lets a scheduler's pools take jobs. Resolves once Redis has answered. */
export async function serve(scheduler: FyflowScheduler, options: ServeOptions): Promise<ClusterNode> {
  if (!(scheduler instanceof FyflowScheduler)) refuse('The scheduler', scheduler, 'a FyflowScheduler');
  const settings = checkLinkOptions('serve', options, CHECKS);
  const known = Object.keys(scheduler.pools);
  const { pools = known, onError = errorPrinter() } = settings;
  for (const pool of pools) if (!known.includes(pool)) throw unknownName('pool', pool, known);
  if (pools.length === 0) refuse('pools', pools, 'the names of one or more pools');

  let isServing = false;
  const report = guarded(onError);
  // Until then, the rejection says it all.
  const link = new Link(settings, (error) => isServing && report(error));
  const queues = new JobQueues(link);
  try {
    await Promise.all(pools.map((pool) => queues.of(pool).ask((queue) => queue.getVersion())));
    isServing = true;
    return new ClusterNode(scheduler, link, queues, settings);
  } catch (error) {
    await link.close();
    throw error;
  }
}

/** Every connection reports an outage each time that it retries, so repeats are left out. */
function errorPrinter(): (error: Error) => void {
  let last = { message: '', at: 0 };
  return (error) => {
    if (error.message === last.message && Date.now() - last.at < REPEAT_ERRORS_AFTER_MS) return;
    last = { message: error.message, at: Date.now() };
    console.error('fyflow: a cluster node met an error.', error);
  };
}

/** A throw from the user's handler must not reach the code that settles a job. */
function guarded(onError: (error: Error) => void): (error: Error) => void {
  return (error) => {
    try {
      onError(error);
    } catch (thrown) {
      console.error('fyflow: onError threw.', thrown);
    }
  };
}
