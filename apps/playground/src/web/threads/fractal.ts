import { COLORS } from '@fyflow/panels';
import { CancelledError, FyflowScheduler, FyflowTask, WorkerManager, type WorkerPool } from 'fyflow-scheduler';
import type { Gauge, Scene } from '../scene.ts';
import { poolGauge } from '../watch/gauges.ts';
import { Watcher } from '../watch/watcher.ts';
import { Mandelbrot, TILE_SIZE, type Tile } from './mandelbrot.ts';
import { type Timing, timeOnScreen } from './stopwatch.ts';

export type Mode = 'threads' | 'inline';

const COLUMNS = 15;
const ROWS = 5;
export const TILES = COLUMNS * ROWS;
export const WIDTH = COLUMNS * TILE_SIZE;
export const HEIGHT = ROWS * TILE_SIZE;
export const THREADS = Math.max(2, Math.min(8, navigator.hardwareConcurrency));
const HOME = { re: -0.743643887037151, im: 0.13182590420533, step: 6e-7 };
/** From the whole set down to where doubles run out of digits. */
const STEPS = { most: 0.01, least: 1e-15 };
/** Deeper views need more. */
const iterationsAt = (step: number): number => Math.max(200, 30 * Math.log10(step) ** 2);

const GRID = Array.from({ length: TILES }, (_, index) => {
  const [column, row] = [index % COLUMNS, Math.floor(index / COLUMNS)];
  return { column, row, distance: Math.hypot(column - (COLUMNS - 1) / 2, row - (ROWS - 1) / 2) };
});

function isWarm(pool: WorkerPool): boolean {
  const workers = [...pool.getAllWorkerStatuses().values()];
  return workers.length > 0 && workers.every(({ state }) => state === 'healthy' || state === 'busy');
}

/** Draws the Mandelbrot set with a task for each tile. */
export class Fractal implements Scene {
  readonly #scheduler = new FyflowScheduler(
    {
      threads: WorkerManager.fromWorker(
        () => new Worker(new URL('./tile-worker.ts', import.meta.url), { type: 'module' }),
        {
          maxThreads: THREADS,
          minThreads: THREADS,
        },
      ),
      inline: new WorkerManager(Mandelbrot, { maxThreads: 1 }),
    },
    {},
    { maxCompletedTasks: TILES },
  );
  readonly watcher = new Watcher(
    this.#scheduler,
    { threads: COLORS.indigo, inline: COLORS.amber },
    (task) => task.workerType,
  );
  mode: Mode = 'threads';
  /** Of the present view only, so that the two can be compared. */
  timings: Partial<Record<Mode, Timing>> = {};
  /** Why the present picture cannot be finished. */
  error: string | undefined;
  drawn = 0;
  cancelled = 0;
  #view = HOME;
  #pictures = 0;
  #picture = new AbortController();
  #context!: CanvasRenderingContext2D;

  constructor() {
    // A pool that gives up keeps its tasks, so no tile would report it.
    this.#scheduler.pools.threads.addEventListener('worker.restart_limit_exceeded', ({ detail }) => {
      if (this.mode === 'threads') this.#fail(detail.error);
    });
  }

  get magnification(): number {
    return 3 / (this.#view.step * WIDTH);
  }

  attach(canvas: HTMLCanvasElement): void {
    this.#context = canvas.getContext('2d') as CanvasRenderingContext2D;
    this.#draw();
  }

  setMode(mode: Mode): void {
    this.mode = mode;
    this.#draw();
  }

  /** Draws again after an error, with new workers in place of those that failed. */
  retry(): void {
    const { threads } = this.#scheduler.pools;
    for (const { id, state } of threads.getAllWorkerStatuses().values())
      if (state === 'failed') threads.restartWorker(id);
    this.#draw();
  }

  /** Makes the pixel at `x`, `y` the centre. */
  zoom(factor: number, x = WIDTH / 2, y = HEIGHT / 2): void {
    const { re, im, step } = this.#view;
    const nextStep = Math.max(STEPS.least, Math.min(STEPS.most, step / factor));
    const scale = step / nextStep;
    // The old picture, stretched, stands in until its tiles are replaced.
    this.#context.drawImage(
      this.#context.canvas,
      WIDTH / 2 - x * scale,
      HEIGHT / 2 - y * scale,
      WIDTH * scale,
      HEIGHT * scale,
    );
    this.#show({ re: re + (x - WIDTH / 2) * step, im: im + (y - HEIGHT / 2) * step, step: nextStep });
  }

  reset(): void {
    this.#show(HOME);
  }

  gauges(): Gauge[] {
    const { threads, inline } = this.#scheduler.pools;
    return [poolGauge('threads', threads, COLORS.indigo), poolGauge('inline', inline, COLORS.amber)];
  }

  stop(): void {
    this.#picture.abort();
  }

  #show(view: typeof HOME): void {
    this.#view = view;
    this.timings = {};
    this.#draw();
  }

  async #draw(): Promise<void> {
    this.#picture.abort();
    this.#picture = new AbortController();
    const { signal } = this.#picture;
    this.#pictures++;
    this.drawn = 0;
    this.error = this.timings[this.mode] = undefined;
    this.#context.fillStyle = '#090a1cb0';
    this.#context.fillRect(0, 0, WIDTH, HEIGHT);

    const pool = this.#scheduler.pools[this.mode];
    try {
      // Starting the workers is no part of the time that is compared.
      if (!isWarm(pool)) await pool.ready();
      if (signal.aborted) return;
      const timing = await timeOnScreen(() => Promise.all(GRID.map((cell) => this.#drawTile(cell, signal))));
      if (signal.aborted) return;
      if (timing) this.timings[this.mode] = timing;
      else this.#draw();
    } catch (error) {
      if (!signal.aborted) this.#fail(error as Error);
    }
  }

  #fail({ message, cause }: Error): void {
    this.error = cause instanceof Error ? cause.message : message;
    this.#picture.abort();
  }

  async #drawTile({ column, row, distance }: (typeof GRID)[number], signal: AbortSignal): Promise<void> {
    const { re, im, step } = this.#view;
    const [x, y] = [column * TILE_SIZE, row * TILE_SIZE];
    const task = new FyflowTask<Tile, ReturnType<Mandelbrot['run']>>({
      id: `tile ${this.#pictures}:${column},${row}`,
      workerType: this.mode,
      payload: {
        re: re + (x - WIDTH / 2) * step,
        im: im + (y - HEIGHT / 2) * step,
        step,
        maxIterations: iterationsAt(step),
      },
      priority: -distance,
      signal,
    });
    this.watcher.add(task);
    try {
      this.#context.putImageData(new ImageData(await task.onCompletePromise(), TILE_SIZE), x, y);
      this.drawn++;
    } catch (error) {
      if (!(error instanceof CancelledError)) throw error;
      this.cancelled++;
    }
  }
}
