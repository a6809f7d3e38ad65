import { FyflowScheduler, WorkerManager } from 'fyflow-scheduler';
import { connect, serve } from '../../../../bullmq/dist/index.js';
import { exactly } from './exactly.ts';

const connection = { host: 'localhost' };
const scheduler = new FyflowScheduler({
  images: WorkerManager.module<typeof import('./images.ts')>('images.ts'),
  text: WorkerManager.module<typeof import('./with-default.ts')>('text.ts'),
  length: WorkerManager.inline((text: string) => text.length),
});
serve(scheduler, { connection });
const cluster = connect<typeof scheduler.pools>({ connection });

exactly<number>()(await cluster.run('length', 'a'));
exactly<{ width: number }>()(await cluster.run('images', 1, { fn: 'probe' }));
exactly<AsyncIterableIterator<{ width: number }>>()(cluster.map('images', [1], { fn: 'probe' }));
for await (const outcome of cluster.map('images', [1], { fn: 'probe', settled: true }))
  exactly<number>()(outcome.payload);

const id = await cluster.enqueue('images', 1, { fn: 'probe' });
exactly<{ width: number }>()(await cluster.result<'images', 'probe'>('images', id));
exactly<number>()(await cluster.result('length', id));
// An id does not say which function ran.
exactly<number | boolean>()(await cluster.result('text', id));

// @ts-expect-error: another function's payload
cluster.run('images', 'a', { fn: 'probe' });
// @ts-expect-error: another function's payload
cluster.enqueue('images', 'a', { fn: 'probe' });

exactly<any>()(await connect({ connection }).run('anything', 1, { fn: 'anything' }));
