// A process that loads little but one library, runs one task, and prints when the result came.
import { onThreads } from '../drivers/fyflow.ts';
import { threadPeers } from '../drivers/thread-peers.ts';
import { chooseJob, jobs } from '../work/jobs.ts';

chooseJob('noop');
const pool = await [onThreads('run'), ...threadPeers].find(({ name }) => name === process.argv[2])?.open(jobs.noop);
const result = await pool?.run({ n: 7 });
process.stdout.write(JSON.stringify({ ms: performance.now(), result }), () => process.exit());
