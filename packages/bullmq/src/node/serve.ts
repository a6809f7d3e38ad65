import { FyflowScheduler } from '@fyflow/core';
import { type Checks, callback, count, duration, labels, refuse, size, unknownName } from '@fyflow/core/support';
import { createRedisBackend } from 'bullmq';
import { Channel, queueNameOf } from '../redis/channel.ts';
import { Link } from '../redis/link.ts';
import { checkLinkOptions, type LinkOptions, timerMs } from '../redis/link-options.ts';
import { UNPAUSED } from '../redis/lua/node.ts';
import { Complaints } from './complaints.ts';
import { ClusterNode, type NodeOptions } from './node.ts';

/** The options of `serve`. */
export interface ServeOptions extends LinkOptions, NodeOptions {}

const CHECKS: Checks<NodeOptions> = {
  pools: labels,
  lockMs: timerMs,
  maxStalls: count,
  keepFinishedMs: duration,
  maxResultBytes: size,
  onError: callback,
};
const DEFAULTS = { lockMs: 30_000, maxStalls: 3, keepFinishedMs: 3_600_000, maxResultBytes: 2 ** 24 };

/**
 * Lets a scheduler's pools take jobs. Resolves once Redis has answered.
 *
 * @example
 * const node = await serve(scheduler, { connection: { host: 'localhost' } });
 */
export async function serve(scheduler: FyflowScheduler, options: ServeOptions): Promise<ClusterNode> {
  if (!(scheduler instanceof FyflowScheduler)) refuse('The scheduler', scheduler, 'a FyflowScheduler');
  const settings = { ...DEFAULTS, ...checkLinkOptions('serve', options, CHECKS) };
  const known = Object.keys(scheduler.pools);
  const { pools = known, onError = print } = settings;
  for (const pool of pools) if (!known.includes(pool)) throw unknownName('pool', pool, known);
  if (pools.length === 0) refuse('pools', pools, 'the names of one or more pools');

  let isServing = false;
  const report = guarded(onError);
  const complaints = new Complaints(report);
  // Until then, the rejection says it all.
  const link = new Link(settings, (error) => isServing && complaints.note(error));
  try {
    const channels = new Map([...new Set(pools)].map((pool) => [pool, openChannel(link, pool)]));
    // Any script shows whether this connection can run them, and this one changes nothing.
    await Promise.all([...channels.values()].map((channel) => channel.run(UNPAUSED)));
    isServing = true;
    return new ClusterNode(scheduler, link, channels, { ...settings, onError: report });
  } catch (error) {
    await link.close();
    throw error;
  }
}

function openChannel(link: Link, pool: string): Channel {
  return new Channel(
    link,
    link.adopt(createRedisBackend(queueNameOf(pool), link.options, { withBlockingConnection: true })),
  );
}

function print(error: Error): void {
  console.error('fyflow: a cluster node met an error.', error);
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
