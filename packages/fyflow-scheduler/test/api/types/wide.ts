// Values that are only known to be strings, annotations and generic wrappers.
import {
  ConcurrentLimitGroup,
  FyflowScheduler,
  type MapOptions,
  type PayloadOf,
  type ResourceGroup,
  type ResultOf,
  type SpawnTaskConfig,
  type TaskOptions,
  type TaskWorkerContext,
  WorkerManager,
  type WorkerManagerOptions,
  type WorkerPool,
} from 'fyflow-scheduler';
import { exactly } from './exactly.ts';

declare const name: string;
declare const names: string[];
declare const cost: Record<string, number>;
declare const options: TaskOptions;
declare const spawn: SpawnTaskConfig;
declare const mapOptions: MapOptions<string>;
declare const poolOptions: WorkerManagerOptions;
declare const anyGroups: Record<string, ResourceGroup>;
declare const anyPools: Record<string, WorkerManager>;

const pools = {
  length: WorkerManager.inline((text: string) => text.length, { groups: ['disk'] }),
  thread: new WorkerManager<string, number>('worker.js', { groups: names }),
  configured: new WorkerManager('worker.js', poolOptions),
};
const groups = { disk: new ConcurrentLimitGroup(4), net: new ConcurrentLimitGroup(4) };
const scheduler = new FyflowScheduler(pools, groups);

exactly<number>()(await scheduler.run('length', 'a', options));
exactly<number>()(await scheduler.run('length', 'a', { ...options, priority: 1 }));
exactly<number>()(await scheduler.run('length', 'a', { workerGroups: names, cost }));
exactly<number>()(await scheduler.run('length', 'a', { workerGroups: [name, 'disk'], cost: { [name]: 1 } }));
exactly<number>()(await scheduler.run('length', 'a', { workerGroups: ['disk', 'net'] }));
exactly<number>()(await scheduler.run('length', 'a', { workerGroups: [] }));
scheduler.map('length', ['a'], mapOptions);
scheduler.map('length', ['a'], { each: () => options });
scheduler.map('length', ['a'], { workerGroups: ['disk'], each: () => ({ workerGroups: names, cost }) });
scheduler.map('length', ['a'], { workerGroups: ['disk'], each: () => ({ workerGroups: ['net'] }) });
scheduler.pause(name);
scheduler.resume();
scheduler.groups[name].getMetrics();
scheduler.getMetrics().length;

new FyflowScheduler(pools, anyGroups).run('length', 'a', { workerGroups: ['any'], cost: { any: 1 } });
new FyflowScheduler(anyPools, groups).run(name, 1, options);
new FyflowScheduler<typeof pools>(pools, groups).run('length', 'a', { workerGroups: ['any'] });
new FyflowScheduler({}, {});
new FyflowScheduler({ thread: pools.thread }, {});
new FyflowScheduler({ a: WorkerManager.inline(() => 1, { groups: ['1'] }) }, { 1: groups.disk });
new FyflowScheduler({ thread: pools.thread }, undefined, { maxCompletedTasks: 1 });

export const plain: FyflowScheduler = scheduler;
export const withPools: FyflowScheduler<typeof pools> = scheduler;
export const pool: WorkerManager<string, number> = pools.length;
export const anyPool: WorkerManager = WorkerManager.module<typeof import('./images.ts')>('images.ts');
export const annotated: FyflowScheduler<{ length: WorkerManager<string, number> }> = new FyflowScheduler(
  { length: pools.length },
  groups,
);
plain.run(name, 1, options);
plain.getMetrics()[name];
exactly<number>()(await withPools.run('length', 'a', options));
exactly<number>()(await annotated.run('length', 'a', options));

export function report(context: TaskWorkerContext<typeof pools, typeof groups>): TaskWorkerContext {
  context.setCost(name, 1);
  context.reportQuota(name, undefined);
  return context;
}

export function start<Pools extends Record<string, WorkerPool>>(given: Pools): FyflowScheduler<Pools> {
  return new FyflowScheduler(given, groups);
}

export function startWith<Groups extends Record<string, ResourceGroup>>(given: Groups) {
  const started = new FyflowScheduler(pools, given);
  return started.run('length', 'a', { workerGroups: ['disk'], priority: 1 });
}

export async function call<Pools extends Record<string, WorkerPool>, N extends keyof Pools & string>(
  on: FyflowScheduler<Pools>,
  workerType: N,
  payload: PayloadOf<Pools[N]>,
): Promise<ResultOf<Pools[N]>> {
  on.pause(workerType);
  const result: ResultOf<Pools[N]> = await on.run(workerType, payload, options);
  console.log(result);
  on.map(workerType, [payload], { lookahead: 2 });
  return on.run(workerType, payload, { priority: 1, workerGroups: ['disk'], cost: { disk: 1 } });
}

export function once<Payload, Result>(only: WorkerManager<Payload, Result>, payload: Payload): Promise<Result> {
  return new FyflowScheduler({ only }).run('only', payload, options);
}

export function byName<N extends string, Id extends string>(workerType: N, id: Id, context: TaskWorkerContext) {
  plain.pause(workerType);
  context.spawnTask(spawn);
  context.setCost(id, 1);
  context.spawnTask({ workerType, payload: 1, workerGroups: [id] });
  return plain.run(workerType, 1, { workerGroups: [id] });
}

export function fake(spawned: SpawnTaskConfig[]): Partial<TaskWorkerContext> {
  return { spawnTask: (config) => void spawned.push(config), setCost(_id: string, _actual: number) {} };
}

export function poolOf<Payload, Result>(run: (payload: Payload) => Promise<Result>): WorkerManager<Payload, Result> {
  return WorkerManager.inline(run, { groups: ['disk'] });
}
