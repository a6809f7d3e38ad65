// A line that ends in a comment has one error, whose message lists those names.
import { ConcurrentLimitGroup, FyflowScheduler, type TaskWorkerContext, WorkerManager } from 'fyflow-scheduler';
import { connect } from '../../../../bullmq/dist/index.js';

const images = WorkerManager.module<Pick<typeof import('./images.ts'), 'thumbnail' | 'probe'>>('images.ts');
const pools = { images, upload: WorkerManager.inline((text: string) => text) };
const groups = { disk: new ConcurrentLimitGroup(4), net: new ConcurrentLimitGroup(4) };
const scheduler = new FyflowScheduler(pools, groups);
const cluster = connect<typeof pools>({ connection: {} });
declare const context: TaskWorkerContext<typeof pools, typeof groups>;

scheduler.run('uplaod', 'a'); // images upload
scheduler.map('uplaod', ['a']); // images upload
scheduler.stream('uplaod', 'a'); // images upload
scheduler.proxy('uplaod'); // images upload
scheduler.pause('uplaod'); // images upload
scheduler.resume('uplaod'); // images upload
context.run('uplaod', 'a'); // images upload
context.spawnTask({ workerType: 'uplaod' }); // images upload
cluster.run('uplaod', 'a'); // images upload
cluster.result('uplaod', 'id'); // images upload

scheduler.run('images', 'a', { fn: 'thumb' }); // thumbnail probe
scheduler.run('images', 'a'); // thumbnail probe
scheduler.map('images', ['a'], { fn: 'thumb' }); // thumbnail probe
scheduler.stream('images', 'a', { fn: 'thumb' }); // thumbnail probe
scheduler.proxy('images').thumb('a'); // thumbnail probe
images.broadcast('a', { fn: 'thumb' }); // thumbnail probe
context.run('images', 'a', { fn: 'thumb' }); // thumbnail probe
cluster.run('images', 'a', { fn: 'thumb' }); // thumbnail probe
cluster.map('images', ['a'], { fn: 'thumb' }); // thumbnail probe
cluster.enqueue('images', 'a', { fn: 'thumb' }); // thumbnail probe

scheduler.run('upload', 'a', { workerGroups: ['dsik'] }); // disk net
scheduler.run('upload', 'a', { workerGroups: ['net', 'dsik'] }); // disk net
scheduler.map('upload', ['a'], { workerGroups: ['dsik'] }); // disk net
scheduler.map('upload', ['a'], { each: () => ({ workerGroups: ['dsik'] }) }); // disk net
scheduler.proxy('images').probe(1, { workerGroups: ['dsik'] }); // disk net
context.run('upload', 'a', { workerGroups: ['dsik'] }); // disk net
context.spawnTask({ workerType: 'upload', workerGroups: ['dsik'] }); // disk net
context.setCost('dsik', 1); // disk net
context.reportQuota('dsik', undefined); // disk net
new FyflowScheduler({ a: WorkerManager.inline(() => 1, { groups: ['dsik'] }) }, groups); // disk net
new FyflowScheduler({ a: new WorkerManager('a.js', { groups: ['net', 'dsik'] }) }, groups); // disk net

scheduler.run('upload', 'a', { cost: { dsik: 1 } }); // disk net
scheduler.run('upload', 'a', { cost: { net: 1, dsik: 1 } }); // disk net
scheduler.map('upload', ['a'], { each: () => ({ cost: { dsik: 1 } }) }); // disk net
context.run('upload', 'a', { cost: { dsik: 1 } }); // disk net
