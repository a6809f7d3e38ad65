import type { TaskWorkerContext } from 'fyflow-scheduler/worker';

/** A square of the complex plane, from its top left corner. */
export interface Tile {
  re: number;
  im: number;
  /** The width of a pixel. */
  step: number;
  maxIterations: number;
}

export const TILE_SIZE = 64;
/** Each pixel is the mean of this many samples across and down, which smooths the edges. */
const SAMPLES = 3;
const INSIDE = [9, 10, 28];
const STOPS = [
  [16, 18, 64],
  [84, 78, 232],
  [60, 200, 220],
  [244, 246, 240],
  [246, 166, 48],
  [150, 40, 110],
];

/** How many iterations a point takes to escape, with a fraction so that colours do not band. */
function escapeTime(re: number, im: number, maxIterations: number): number {
  let x = 0;
  let y = 0;
  for (let n = 0; n < maxIterations; n++) {
    const nextX = x * x - y * y + re;
    y = 2 * x * y + im;
    x = nextX;
    if (x * x + y * y > 256) return Math.max(0, n + 2 - Math.log2(Math.log2(x * x + y * y)));
  }
  return Infinity;
}

function addColor(sums: Float32Array, time: number): void {
  const position = time === Infinity ? 0 : Math.log2(1 + time / 12) * 2.4;
  const from = time === Infinity ? INSIDE : (STOPS[Math.floor(position) % STOPS.length] as number[]);
  const to = STOPS[Math.ceil(position) % STOPS.length] as number[];
  const share = position % 1;
  for (let channel = 0; channel < 3; channel++) {
    const value = (from[channel] as number) * (1 - share) + (to[channel] as number) * share;
    sums[channel] = (sums[channel] as number) + value / SAMPLES ** 2;
  }
}

export class Mandelbrot {
  run({ re, im, step, maxIterations }: Tile, context: TaskWorkerContext): Uint8ClampedArray<ArrayBuffer> {
    const pixels = new Uint8ClampedArray(TILE_SIZE * TILE_SIZE * 4).fill(255);
    const color = new Float32Array(3);
    for (let index = 0; index < TILE_SIZE * TILE_SIZE; index++) {
      color.fill(0);
      for (let sample = 0; sample < SAMPLES ** 2; sample++) {
        const x = (index % TILE_SIZE) + (sample % SAMPLES) / SAMPLES;
        const y = Math.floor(index / TILE_SIZE) + Math.floor(sample / SAMPLES) / SAMPLES;
        addColor(color, escapeTime(re + x * step, im + y * step, maxIterations));
      }
      pixels.set(color, index * 4);
    }
    return context.transfer(pixels, [pixels.buffer]);
  }
}
