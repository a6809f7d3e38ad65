import { FyflowScheduler, FyflowTask, WorkerManager } from 'fyflow-scheduler';
import { exactly } from './exactly.ts';

declare const texts: AsyncIterable<string>;
declare const flag: boolean;

await using scheduler = new FyflowScheduler({
  length: new WorkerManager<string, number>('worker.js'),
  even: WorkerManager.inline((n: number) => n % 2 === 0),
});

exactly<Promise<number>>()(scheduler.run('length', 'a', { id: 'a', retryPolicy: { maxRetries: 1 } }));
exactly<Promise<boolean>>()(scheduler.run('even', 1));
exactly<Promise<void>>()(scheduler.onIdle());
// @ts-expect-error: no such pool
scheduler.run('lenght', 'a');
// @ts-expect-error: the other pool's payload
scheduler.run('length', 1);
// @ts-expect-error: run takes no optional
scheduler.run('length', 'a', { optional: true });

for await (const length of scheduler.map('length', ['a'])) exactly<number>()(length);
for await (const length of scheduler.map('length', [Promise.resolve('a'), 'b'])) exactly<number>()(length);
for await (const length of scheduler.map('length', texts, { ordered: false, lookahead: 2 })) exactly<number>()(length);
scheduler.map('length', texts, {
  each(payload, index) {
    exactly<string>()(payload);
    exactly<number>()(index);
    return { id: payload, priority: index };
  },
});
for await (const outcome of scheduler.map('length', texts, { settled: true, each: (limitKey) => ({ limitKey }) })) {
  exactly<string>()(outcome.payload);
  exactly<number>()(outcome.index);
  if (outcome.status === 'fulfilled') exactly<number>()(outcome.value);
  else exactly<unknown>()(outcome.reason);
  // @ts-expect-error: only a fulfilled outcome has a value
  outcome.value;
}
for await (const either of scheduler.map('length', texts, { settled: flag })) {
  // @ts-expect-error: it may be an outcome
  either.toFixed();
}
// @ts-expect-error: no such pool
scheduler.map('lenght', texts);
// @ts-expect-error: the other pool's payloads
scheduler.map('length', [1]);
// @ts-expect-error: map takes no optional
scheduler.map('length', texts, { optional: true });

const task = new FyflowTask<string, number>({ id: 'a', workerType: 'length', payload: 'a' });
exactly<string>()(task.payload);
exactly<number | undefined>()(task.result);
exactly<string | undefined>()(task.error);
exactly<Promise<number>>()(task.onCompletePromise());
exactly<Promise<number>>()(scheduler.addTask(task, { createPromise: true }));
exactly<Promise<number>[]>()(scheduler.addTasks([task], { createPromise: true }));
exactly<Promise<number> | undefined>()(scheduler.addTask(task, { createPromise: flag }));
// @ts-expect-error: no promise without createPromise
scheduler.addTask(task).then;
// @ts-expect-error: no promises without createPromise
Promise.all(scheduler.addTasks([task]));
