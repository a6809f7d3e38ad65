import { FyflowScheduler, type SpawnTaskConfig, WorkerManager } from 'fyflow-scheduler';
import { exactly } from './exactly.ts';

const bytes = new WorkerManager<string, Buffer>('worker.js');
const scheduler = new FyflowScheduler({ bytes, even: WorkerManager.inline((n: number) => n % 2 === 0) });

scheduler.addEventListener('task.completed', ({ detail }) => {
  exactly<string | number>()(detail.payload);
  if (detail.workerType === 'even') exactly<boolean | undefined>()(detail.result);
  else exactly<Uint8Array | undefined>()(detail.result);
});
scheduler.addEventListener('task.running', (e) => exactly<string>()(e.detail.id));
scheduler.addEventListener('task.failed', (e) => exactly<string>()(e.detail.error));
scheduler.addEventListener('task.user_action', (e) => exactly<number>()(e.detail.attempts));
scheduler.addEventListener('task.retrying', (e) => exactly<number>()(e.detail.attempts));
scheduler.addEventListener('task.progress', (e) => exactly<number>()(e.detail.progress));
scheduler.addEventListener('task.spawn_request', (e) => exactly<SpawnTaskConfig>()(e.detail.spawnConfig));
scheduler.addEventListener('task.spawn_failed', (e) => exactly<Error>()(e.detail.error));
scheduler.addEventListener('scheduler.completed', (e) => exactly<number>()(e.detail.done));
// @ts-expect-error: no such event
scheduler.addEventListener('task.complete', () => {});
// @ts-expect-error: an event of pools
scheduler.addEventListener('worker.failed', () => {});
// @ts-expect-error: no such field
scheduler.addEventListener('task.progress', (e) => e.detail.percent);

bytes.addEventListener('task.started', (e) => exactly<'inline' | 'thread'>()(e.detail.workerType));
bytes.addEventListener('task.completed', (e) => exactly<Uint8Array>()(e.detail.result));
bytes.addEventListener('task.requeue_required', (e) => exactly<Error>()(e.detail.originalError));
bytes.addEventListener('worker.self_terminated', (e) => exactly<boolean | undefined>()(e.detail.metadata.canRestart));
bytes.addEventListener('worker.restart_limit_exceeded', (e) => exactly<number>()(e.detail.maxRestarts));
bytes.addEventListener('worker.setup.completed', (e) => exactly<number>()(e.detail.duration));
bytes.addEventListener('worker.initialization.failed', (e) => exactly<string>()(e.detail.error.message));
// @ts-expect-error: only a completed step has a duration
bytes.addEventListener('worker.setup.started', (e) => e.detail.duration);

for (const name of ['task.running', 'task.completed']) scheduler.addEventListener(name, (e) => console.log(e.detail));

const listener = (event: { detail: { progress: number } }) => console.log(event.detail.progress);
scheduler.addEventListener('task.progress', listener, { once: true });
scheduler.removeEventListener('task.progress', listener);
