// A node in a process of its own, which serves until its parent goes.
import { setTimeout as sleep } from 'node:timers/promises';
import { startNode } from '../drivers/bullmq.ts';

const { library, connection, slots, waitMs } = JSON.parse(process.argv[2] as string);
await startNode(library, connection, slots, waitMs ? (n) => sleep(waitMs, n + 1) : async (n) => n + 1);
process.on('disconnect', () => process.exit());
process.send?.('serving');
