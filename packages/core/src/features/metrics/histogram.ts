/** Milliseconds. All are 0 until something is recorded. */
export interface Distribution {
  /** How many times were recorded. */
  count: number;
  /** The average. */
  mean: number;
  /** The median. */
  p50: number;
  /** The 95th percentile. */
  p95: number;
  /** The 99th percentile. */
  p99: number;
  /** The longest. */
  max: number;
}

/** A bucket is a float's exponent and first five bits, so its middle is within 1.6% of any value in it. */
const SHIFT = 23 - 5;
const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);

function bucketOf(value: number): number {
  float[0] = value;
  return (bits[0] as number) >>> SHIFT;
}

/** From 1 ns to 50 days. */
const FIRST = bucketOf(2 ** -20);
const BUCKETS = bucketOf(2 ** 32) - FIRST;

/** The distribution of any number of durations, in 13 kB. */
export class Histogram {
  #counts: Float64Array | undefined;
  #sum = 0;
  #max = 0;

  record(ms: number): void {
    this.#counts ??= new Float64Array(BUCKETS);
    const index = ms > 0 ? Math.max(0, Math.min(BUCKETS - 1, bucketOf(ms) - FIRST)) : 0;
    this.#counts[index] = (this.#counts[index] as number) + 1;
    this.#sum += ms;
    if (ms > this.#max) this.#max = ms;
  }

  summary(): Distribution {
    const counts = this.#counts ?? new Float64Array();
    const count = counts.reduce((sum, n) => sum + n, 0);
    const percentile = (share: number): number => {
      let left = Math.ceil(count * share);
      const index = counts.findIndex((n) => {
        left -= n;
        return left <= 0;
      });
      if (index <= 0) return 0;
      bits[0] = (index + FIRST + 0.5) * 2 ** SHIFT;
      return Math.min(float[0] as number, this.#max);
    };
    return {
      count,
      mean: this.#sum / count || 0,
      p50: percentile(0.5),
      p95: percentile(0.95),
      p99: percentile(0.99),
      max: this.#max,
    };
  }
}
