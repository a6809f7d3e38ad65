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
/** Four samples a pixel smooth the edges. */
const SAMPLES = [0.25, 0.75].flatMap((x) => [0.25, 0.75].map((y) => [x, y] as const));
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

function colorOf(time: number): number[] {
  if (time === Infinity) return INSIDE;
  const position = Math.log2(1 + time / 12) * 2.4;
  const from = STOPS[Math.floor(position) % STOPS.length] as number[];
  const to = STOPS[Math.ceil(position) % STOPS.length] as number[];
  return from.map((value, channel) => value + ((to[channel] as number) - value) * (position % 1));
}

export class Mandelbrot {
  run({ re, im, step, maxIterations }: Tile, context: TaskWorkerContext): Uint8ClampedArray<ArrayBuffer> {
    const pixels = new Uint8ClampedArray(TILE_SIZE * TILE_SIZE * 4).fill(255);
    for (let index = 0; index < TILE_SIZE * TILE_SIZE; index++) {
      const x = index % TILE_SIZE;
      const y = Math.floor(index / TILE_SIZE);
      const colors = SAMPLES.map(([dx, dy]) =>
        colorOf(escapeTime(re + (x + dx) * step, im + (y + dy) * step, maxIterations)),
      );
      for (let channel = 0; channel < 3; channel++) {
        pixels[index * 4 + channel] =
          colors.reduce((sum, color) => sum + (color[channel] as number), 0) / colors.length;
      }
    }
    return context.transfer(pixels, [pixels.buffer]);
  }
}
