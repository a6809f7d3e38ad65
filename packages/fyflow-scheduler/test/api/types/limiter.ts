import { createLimiter, FyflowScheduler, type TaskWorkerContext, WorkerManager } from 'fyflow-scheduler';
import { exactly } from './exactly.ts';

const limit = createLimiter({ concurrency: 8, rate: { limit: 100, windowMs: 1000 }, perKey: { concurrency: 2 } });

exactly<Promise<number>>()(limit(async () => 1, { key: 7, cost: 2 }));
exactly<Promise<TaskWorkerContext>>()(limit((context) => context));
exactly<typeof fetch>()(limit.fetch);
exactly<AsyncIterableIterator<number>>()(limit.map(['a'], async (text) => text.length, { each: (key) => ({ key }) }));

const load = limit.wrap(async function (this: { name: string }, id: number) {
  return `${this.name} ${id}`;
});
exactly<(this: { name: string }, id: number) => Promise<string>>()(load);

class Measure {
  run(texts: string[]) {
    return texts.map((text) => text.length || new Error('empty'));
  }
}

const batch = { maxSize: 8 };
const scheduler = new FyflowScheduler({
  fn: WorkerManager.inline(async (texts: string[]) => new Measure().run(texts), { batch }),
  own: new WorkerManager(Measure, { batch }),
  bundled: WorkerManager.fromWorker<Measure>(() => ({}), { batch }),
});
exactly<Promise<number>>()(scheduler.run('fn', 'a'));
exactly<Promise<number>>()(scheduler.run('own', 'a'));
exactly<Promise<number>>()(scheduler.run('bundled', 'a'));
// @ts-expect-error A caller submits one payload.
scheduler.run('fn', ['a']);
