// Is in the middle of a task when it hears that Redis has gone. Nothing may then hold it open.
import { once } from 'node:events';
import { connect, serve } from '@fyflow/bullmq';
import { FyflowScheduler, WorkerManager } from 'fyflow-scheduler';

const link = { connection: JSON.parse(process.argv[2]), unreachableAfterMs: 2000 };
const gone = once(process, 'message');

async function work() {
  process.send('running');
  await gone;
}

const node = await serve(new FyflowScheduler({ work: WorkerManager.inline(work) }), { ...link, onError() {} });
const cluster = connect(link);
cluster.run('work', 0).catch(() => {});
await gone;
await Promise.all([node.close(), cluster.close()]);
console.log('closed');
