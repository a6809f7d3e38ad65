import { COLORS } from '@fyflow/panels';
import { FyflowScheduler, WorkerManager } from 'fyflow-scheduler';
import type { Gauge, Scene } from '../scene.ts';
import { poolGauge } from '../watch/gauges.ts';
import { Books } from './books.ts';
import { CallWatcher } from './call-watcher.ts';
import type { Job } from './primes-worker.ts';
import { reportWorkers, type Tone } from './worker-news.ts';

export interface LogEntry {
  number: number;
  seconds: number;
  tone: Tone;
  text: string;
}

export const POOL_OPTIONS = { maxThreads: 3, timeoutMs: 2000, cancelGraceMs: 100, retryPolicy: { maxRetries: 2 } };
const BATCH = 6;
const BATCH_EVERY_MS = 800;
const FAULT_PRIORITY = 1;
const LOG_LENGTH = 50;

/** A pool that counts primes, and ways to hurt it. */
export class Workshop implements Scene {
  readonly #pool = WorkerManager.fromWorker(
    () => new Worker(new URL('./primes-worker.ts', import.meta.url), { type: 'module' }),
    POOL_OPTIONS,
  );
  readonly #scheduler = new FyflowScheduler({ primes: this.#pool });
  readonly watcher = new CallWatcher(this.#scheduler, { task: COLORS.teal, faulty: COLORS.amber }, (task) =>
    task.priority === FAULT_PRIORITY ? 'faulty' : 'task',
  );
  state: 'running' | 'paused' | 'draining' | 'closed' = 'running';
  readonly books = new Books(() => this.#inHand);
  /** Newest first. */
  log: LogEntry[] = [];
  readonly #start = performance.now();
  readonly #timer = setInterval(() => this.#feed(), BATCH_EVERY_MS);
  #submitted = 0;

  constructor() {
    reportWorkers(this.#pool, (tone, text) => this.#note(tone, text));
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

  get isClosing(): boolean {
    return this.state === 'draining' || this.state === 'closed';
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
    if (this.isClosing) return;
    this.stop();
    this.state = 'draining';
    this.#note('muted', `Shutting down, with ${this.#inHand} to finish first`);
    await this.#scheduler.shutdown();
    await this.books.update();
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

  get #inHand(): number {
    const { queued, running } = this.#scheduler.stats;
    return queued + running;
  }

  #feed(): void {
    // A slow device, or a long pause, builds no endless backlog.
    if (this.#inHand >= 3 * BATCH) return;
    for (let n = 0; n < BATCH; n++) this.#submit('task');
  }

  async #submit(name: string, fault?: Job['fault']): Promise<void> {
    const id = `${name}-${++this.#submitted}`;
    const payload: Job = { below: 250_000 + Math.floor(Math.random() * 300_000), fault };
    // With `addTask`, the pool would keep poison until a healthy task had ended, and give up if none came.
    const call = this.#scheduler.run('primes', payload, { id, priority: fault ? FAULT_PRIORITY : 0 });
    this.books.enter(call);
    try {
      await call;
      if (fault) this.#note('good', `${id} finished after all`);
    } catch (error) {
      this.#note('bad', `${id} was rejected with ${error}`);
    }
  }

  #note(tone: Tone, text: string): void {
    const entry = {
      number: (this.log[0]?.number ?? 0) + 1,
      seconds: (performance.now() - this.#start) / 1000,
      tone,
      text,
    };
    this.log = [entry, ...this.log].slice(0, LOG_LENGTH);
  }
}
