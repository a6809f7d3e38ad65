const BLOCK = new Uint8Array(8192).fill(1);

/**
 * A fixed amount of work, in native code: a JavaScript loop runs 2.5 times slower in one tier of the compiler
 * than in another, and spinning on a clock would count time spent off the core as work done.
 */
export function burn(rounds: number): number {
  // Not imported, so that the start of every other job's worker does not pay for it.
  const { crc32 } = process.getBuiltinModule('node:zlib');
  let state = 1;
  for (let round = 0; round < rounds; round++) state = crc32(BLOCK, state);
  return state;
}

/** Times `burn` once for the whole benchmark, so that every contestant's process inherits the same figure. */
export function calibrate(): void {
  const rounds = 5000;
  const times = Array.from({ length: 40 }, () => {
    const start = performance.now();
    burn(rounds);
    return performance.now() - start;
  });
  process.env.BENCH_ROUNDS_PER_MS = String(rounds / Math.min(...times));
}

export const roundsFor = (ms: number): number => Math.round(ms * Number(process.env.BENCH_ROUNDS_PER_MS));
