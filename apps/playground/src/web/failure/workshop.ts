import { COLORS } from '@fyflow/panels';
import { FyflowScheduler, FyflowTask, WorkerManager } from 'fyflow-scheduler';
import type { Gauge, Scene } from '../scene.ts';
import { poolGauge } from '../watch/gauges.ts';
import { Watcher } from '../watch/watcher.ts';
import type { Job } from './primes-worker.ts';

export interface LogEntry {
  number: number;
  seconds: number;
  tone: 'good' | 'bad' | 'muted';
  text: string;
}

export const POOL_OPTIONS = { maxThreads: 3, timeoutMs: 2000, cancelGraceMs: 100, retryPolicy: { maxRetries: 2 } };
const BATCH = 6;
const BATCH_EVERY_MS = 800;
const LOG_LENGTH = 50;

/** A pool that counts primes, and ways to hurt it. */
export class Workshop implements Scene {
  readonly #pool = WorkerManager.fromWorker(
    () => new Worker(new URL('./primes-worker.ts', import.meta.url), { type: 'module' }),
    POOL_OPTIONS,
  );
  readonly #scheduler = new FyflowScheduler({ primes: this.#pool }, {}, { maxCompletedTasks: 100 });
  readonly watcher = new Watcher(this.#scheduler, { task: COLORS.teal, faulty: COLORS.amber }, (task) =>
    this.#faulty.has(task) ? 'faulty' : 'task',
  );
  state: 'running' | 'paused' | 'draining' | 'closed' = 'running';
  /** Counted from the calls and their promises, as a check on the scheduler's own figures. */
  readonly books = { submitted: 0, resolved: 0, rejected: 0 };
  /** Newest first. */
  log: LogEntry[] = [];
  readonly #faulty = new WeakSet<FyflowTask>();
  readonly #start = performance.now();
  readonly #timer = setInterval(() => this.#feed(), BATCH_EVERY_MS);

  constructor() {
    this.#pool.addEventListener('worker.failed', ({ detail }) =>
      this.#note('bad', `${detail.workerId} died: ${detail.error.message}`),
    );
    this.#pool.addEventListener('worker.setup.completed', ({ detail }) =>
      this.#note('muted', `${detail.workerId} is ready`),
    );
    this.#pool.addEventListener('worker.restart_limit_exceeded', () =>
      this.#note('bad', 'The pool gave up for now, and keeps its tasks'),
    );
    this.#pool.addEventListener('task.requeue_required', ({ detail: { taskId } }) => {
      this.#note('muted', `${taskId} is back in the queue`);
      // A crash strikes once. Poison strikes every time.
      const job: Job | undefined = this.#scheduler.tasks.get(taskId)?.payload;
      if (job?.fault === 'crash') job.fault = undefined;
    });
    this.#scheduler.addEventListener('task.retrying', ({ detail }) =>
      this.#note('bad', `${detail.error}. It will run again`),
    );
    this.#feed();
  }

  get inHand(): number {
    const { queued, running } = this.#scheduler.stats;
    return queued + running;
  }

  get lost(): number {
    const { submitted, resolved, rejected } = this.books;
    return submitted - resolved - rejected - this.inHand;
  }

  /** Submits a task that meets this fault, ahead of the others. */
  inject(fault: NonNullable<Job['fault']>, name: string = fault): void {
    this.#submit(name, fault);
  }

  togglePause(): void {
    const isPausing = this.state === 'running';
    if (isPausing) this.#scheduler.pause();
    else this.#scheduler.resume();
    this.state = isPausing ? 'paused' : 'running';
    this.#note('muted', isPausing ? 'Paused: tasks are accepted, and none starts' : 'Resumed');
  }

  async shutDown(): Promise<void> {
    this.stop();
    this.state = 'draining';
    this.#note('muted', `Shutting down, with ${this.inHand} to finish first`);
    await this.#scheduler.shutdown();
    this.state = 'closed';
    this.#note('good', 'Shut down: every task has its outcome');
  }

  gauges(): Gauge[] {
    const { workers } = this.#scheduler.getMetrics().primes;
    return [
      poolGauge('busy slots', this.#pool, COLORS.teal),
      { name: 'live workers', used: workers, limit: POOL_OPTIONS.maxThreads, color: COLORS.sky },
    ];
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #feed(): void {
    // A slow device, or a long pause, builds no endless backlog.
    if (this.inHand >= 3 * BATCH) return;
    for (let n = 0; n < BATCH; n++) this.#submit('task');
  }

  async #submit(name: string, fault?: Job['fault']): Promise<void> {
    const id = `${name}-${++this.books.submitted}`;
    const payload: Job = { below: 250_000 + Math.floor(Math.random() * 300_000), fault };
    const task = new FyflowTask({ id, workerType: 'primes', payload, priority: fault ? 1 : 0 });
    if (fault) this.#faulty.add(task);
    this.watcher.add(task);
    try {
      await task.onCompletePromise();
      this.books.resolved++;
      if (fault) this.#note('good', `${id} finished after all`);
    } catch (error) {
      this.books.rejected++;
      this.#note('bad', `${id} was rejected with ${error}`);
    }
  }

  #note(tone: LogEntry['tone'], text: string): void {
    const entry = {
      number: (this.log[0]?.number ?? 0) + 1,
      seconds: (performance.now() - this.#start) / 1000,
      tone,
      text,
    };
    this.log = [entry, ...this.log].slice(0, LOG_LENGTH);
  }
}
