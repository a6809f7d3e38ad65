// Enqueues the numbers from `from` up to `to`, and sends their ids. It then waits on some, until it is killed.
import { connect } from '@fyflow/bullmq';

const { from, to, ...link } = JSON.parse(process.argv[2]);
const cluster = connect(link);
const ids = await Promise.all(Array.from({ length: to - from }, (_, n) => cluster.enqueue('double', from + n)));
process.send(ids);
process.on('disconnect', () => process.exit());
await cluster.result('double', ids.at(-1));
