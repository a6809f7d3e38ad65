/** A fixed amount of arithmetic. Spinning on a clock would count time spent off the core as work done. */
export function burn(rounds: number): number {
  let state = 1;
  for (let round = 0; round < rounds; round++) state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + round) | 0;
  return state;
}

/** Times `burn` once for the whole benchmark, so that every contestant's process inherits the same figure. */
export function calibrate(): void {
  const rounds = 1_000_000;
  const times = Array.from({ length: 40 }, () => {
    const start = performance.now();
    burn(rounds);
    return performance.now() - start;
  });
  process.env.BENCH_ROUNDS_PER_MS = String(rounds / Math.min(...times));
}

export const roundsFor = (ms: number): number => Math.round(ms * Number(process.env.BENCH_ROUNDS_PER_MS));
