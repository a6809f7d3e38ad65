// One of the processes that share a limit. Each of its callers runs one task after another, until it is asked for their starts.
import { Redis } from 'ioredis';
import { sharedLimiters } from '../drivers/shared-limiters.ts';
import { machineMs, type ReplicaSetting } from '../measures/shared.ts';

const { limiter, limit, callers, connection, keepsTimes }: ReplicaSetting = JSON.parse(process.argv[2] as string);
const run = await sharedLimiters[limiter](
  new Redis(connection).on('error', () => {}),
  limit,
);
const times: number[] = [];
let count = 0;
let calls = 0;

function task(): void {
  count++;
  if (keepsTimes) times.push(machineMs());
}

async function call(): Promise<never> {
  for (;;) await run(task, limit.keys ? `key-${calls++ % limit.keys}` : undefined);
}

process.on('message', (message) => {
  if (message === 'start') for (let caller = 0; caller < callers; caller++) call();
  else process.send?.({ count, at: machineMs(), times });
});
process.on('disconnect', () => process.exit());
process.send?.('ready');
