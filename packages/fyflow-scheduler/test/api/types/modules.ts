import {
  ConcurrentLimitGroup,
  expose,
  FyflowScheduler,
  type PayloadOf,
  type PoolProxy,
  type ResultOf,
  type TaskWorkerContext,
  WorkerManager,
} from 'fyflow-scheduler';
import { exactly } from './exactly.ts';

declare const url: URL;
declare const isInline: boolean;
type Images = typeof import('./images.ts');
type Batches = { measure(texts: string[]): Promise<(Buffer | Error)[]> };

const functions = {
  double: (n: number) => n * 2,
  read: async (path: string, _: TaskWorkerContext) => Buffer.from(path),
};
expose(functions);

const pools = {
  images: WorkerManager.module<Images>(url),
  here: WorkerManager.module<Images>(url, { inline: true }),
  either: WorkerManager.module<Images>(url, { inline: isInline }),
  text: WorkerManager.module<typeof import('./with-default.ts')>(url),
  required: WorkerManager.module<typeof import('./commonjs.cts')>(url),
  wrapped: WorkerManager.module<{ default: typeof functions }>(url),
  compiled: WorkerManager.module<{ default: typeof import('./with-default.ts') }>(url),
  batched: WorkerManager.module<Batches>(url, { batch: { maxSize: 8 } }),
  batchedHere: WorkerManager.module<Batches>(url, { batch: { maxSize: 8 }, inline: true }),
  bundled: WorkerManager.fromWorker<typeof functions>(() => ({})),
  bundledBatch: WorkerManager.fromWorker<Batches>(() => ({}), { batch: { maxSize: 8 } }),
  untyped: WorkerManager.module(url),
  untypedBundle: WorkerManager.fromWorker(() => ({})),
  letters: WorkerManager.inline(async function* (text: string) {
    yield* text;
  }),
};
const groups = { disk: new ConcurrentLimitGroup(4) };
const scheduler = new FyflowScheduler(pools, groups);

// Each function has its own payload and result.
exactly<Uint8Array>()(
  await scheduler.run('images', 'a', { fn: 'thumbnail', workerGroups: ['disk'], cost: { disk: 2 } }),
);
exactly<{ width: number }>()(await scheduler.run('images', 1, { fn: 'probe', affinity: 1 }));
exactly<number>()(await scheduler.run('images', undefined, { fn: 'count' }));
exactly<Buffer>()(await scheduler.run('here', 'a', { fn: 'thumbnail' }));
exactly<Uint8Array>()(await scheduler.run('either', 'a', { fn: 'thumbnail' }));
exactly<number>()({} as PayloadOf<typeof pools.images, 'probe'>);
exactly<Uint8Array>()({} as ResultOf<typeof pools.images, 'thumbnail'>);
// @ts-expect-error: another function's payload
scheduler.run('images', 1, { fn: 'thumbnail' });
// @ts-expect-error: a hook
scheduler.run('images', { quality: 1 }, { fn: 'setup' });
// @ts-expect-error: not a function
scheduler.run('images', undefined, { fn: 'VERSION' });
// @ts-expect-error: the pool has only its one function
scheduler.run('letters', 'a', { fn: 'other' });

// The default export, and CommonJS.
exactly<number>()(await scheduler.run('text', 'a'));
exactly<number>()(await scheduler.run('text', 'a', { fn: 'default' }));
exactly<boolean>()(await scheduler.run('text', 1, { fn: 'later' }));
exactly<number>()(await scheduler.run('required', { a: 1, b: 2 }));
exactly<number>()(await scheduler.run('required', { a: 1, b: 2 }, { fn: 'default' }));
exactly<boolean>()(await scheduler.run('required', true, { fn: 'negate' }));
exactly<number>()(await scheduler.run('wrapped', 1, { fn: 'double' }));
exactly<number>()(await scheduler.run('compiled', 'a'));
// @ts-expect-error: the default takes a string
scheduler.run('text', 1);

// A name that is only known to be a string may be any of the functions.
exactly<number | boolean>()(await scheduler.run('text', 1, { fn: String(url) }));

// map
for await (const size of scheduler.map('images', [1], { fn: 'probe' })) exactly<{ width: number }>()(size);
for await (const outcome of scheduler.map('images', ['a'], { fn: 'thumbnail', settled: true })) {
  exactly<string>()(outcome.payload);
  if (outcome.status === 'fulfilled') exactly<Uint8Array>()(outcome.value);
}
scheduler.map('images', [1], {
  fn: 'probe',
  each(id) {
    exactly<number>()(id);
    return { workerGroups: ['disk'], cost: { disk: id } };
  },
});
// @ts-expect-error: another function's payloads
scheduler.map('images', ['a'], { fn: 'probe' });

// stream
exactly<AsyncIterableIterator<Uint8Array>>()(scheduler.stream('images', 'a', { fn: 'tiles' }));
exactly<AsyncIterableIterator<Buffer>>()(scheduler.stream('here', 'a', { fn: 'tiles' }));
exactly<AsyncIterableIterator<number>>()(scheduler.stream('images', 1, { fn: 'rows' }));
exactly<AsyncIterableIterator<number>>()(scheduler.stream('here', 1, { fn: 'rows' }));
exactly<AsyncIterableIterator<Uint8Array>>()(scheduler.stream('images', 'a', { fn: 'download' }));
exactly<AsyncIterableIterator<Buffer>>()(scheduler.stream('here', 'a', { fn: 'download' }));
exactly<AsyncIterableIterator<string>>()(scheduler.stream('letters', 'a'));
// @ts-expect-error: a stream cannot be shared
scheduler.stream('letters', 'a', { dedupeKey: 'a' });

// proxy
const images: PoolProxy<typeof pools.images, typeof groups> = scheduler.proxy('images');
exactly<Promise<Uint8Array>>()(images.thumbnail('a', { workerGroups: ['disk'] }));
exactly<Promise<number>>()(images.count());
// @ts-expect-error: the payload is needed
images.thumbnail();
// @ts-expect-error: the method is the function
images.probe(1, { fn: 'count' });

// broadcast
exactly<number[]>()(await pools.images.broadcast(undefined, { fn: 'count' }));
exactly<number[]>()(await pools.text.broadcast('a'));
// @ts-expect-error: another function's payload
pools.images.broadcast('a', { fn: 'probe' });

// Batches, and workers that call expose.
exactly<Uint8Array>()(await scheduler.run('batched', 'a', { fn: 'measure' }));
exactly<Buffer>()(await scheduler.run('batchedHere', 'a', { fn: 'measure' }));
exactly<Uint8Array>()(await scheduler.run('bundledBatch', 'a', { fn: 'measure' }));
exactly<Uint8Array>()(await scheduler.proxy('bundled').read('a'));
// @ts-expect-error: a caller submits one payload
scheduler.run('batched', ['a'], { fn: 'measure' });

// A module without types takes anything.
exactly<any>()(await scheduler.run('untyped', 1));
exactly<any>()(await scheduler.run('untyped', 1, { fn: 'anything' }));
exactly<any>()(await scheduler.run('untypedBundle', 1, { fn: 'anything' }));
exactly<any>()(await scheduler.proxy('untyped').anything(1));
exactly<any[]>()(await pools.untyped.broadcast(1, { fn: 'anything' }));
exactly<AsyncIterableIterator<any>>()(scheduler.stream('untyped', 1, { fn: 'anything' }));

// context.run
export async function parent(_: string, context: TaskWorkerContext<typeof pools, typeof groups>) {
  exactly<{ width: number }>()(await context.run('images', 1, { fn: 'probe', lend: true, cost: { disk: 1 } }));
  exactly<number>()(await context.run('text', 'a'));
  context.setCost('disk', 2);
  context.spawnTask({ workerType: 'images', fn: 'probe', payload: 1 });
  // @ts-expect-error: another function's payload
  context.spawnTask({ workerType: 'images', fn: 'probe', payload: 'a' });
  // @ts-expect-error: another function's payload
  context.run('images', 'a', { fn: 'probe' });
}
export async function untypedParent(_: string, context: TaskWorkerContext) {
  exactly<any>()(await context.run('anything', 1, { fn: 'anything', workerGroups: ['any'], cost: { any: 1 } }));
}
class Parent {
  run = parent;
}
WorkerManager.inline(parent);
new WorkerManager(Parent);
expose({ parent });
