import type { Branch, Job, Numbered } from '../work/jobs.ts';

/** What every library is made to look like. The optional members are for those that have a way of their own. */
export interface Pool {
  run(payload: Numbered, transfer?: ArrayBuffer[]): Promise<Numbered>;
  runAll?(payloads: Numbered[]): Promise<Numbered[]>;
  runTree?(root: Branch): Promise<Numbered[]>;
  stream?(payloads: Iterable<Numbered>): AsyncIterable<Numbered>;
  /** `runAll` gives results as they finish. */
  isUnordered?: boolean;
  /** Keep only this many tasks submitted, which spares a library whose own queue is slow. */
  feed?: number | undefined;
  close?(): unknown;
}

export interface Driver {
  /** Begins with the library's name. */
  name: string;
  /** Inline libraries call `job`. Threads find the same one through `chosenJob`. */
  open(job: Job): Promise<Pool>;
}

export const THREADS = 2;
export const AT_ONCE = 64;

export async function runAll<Payload extends Numbered>(
  pool: Pool,
  payloads: Payload[],
  transferOf?: (payload: Payload) => ArrayBuffer[],
): Promise<Numbered[]> {
  if (pool.runAll && !transferOf) return pool.runAll(payloads);
  if (!pool.feed) return Promise.all(payloads.map((payload) => pool.run(payload, transferOf?.(payload))));
  const results = new Array<Numbered>(payloads.length);
  const unsent = payloads.values();
  const feeder = async () => {
    for (const payload of unsent) results[payload.n] = await pool.run(payload, transferOf?.(payload));
  };
  await Promise.all(Array.from({ length: pool.feed }, feeder));
  return results;
}

/** For libraries whose tasks cannot spawn: each result names its children, and the host submits them. */
export function runTreeFromHost(pool: Pool, root: Branch): Promise<Numbered[]> {
  return new Promise((resolve, reject) => {
    const results = new Array<Numbered>(root.size);
    const found = [root];
    let submitted = 0;
    let running = 0;
    const onResult = (result: Numbered) => {
      running--;
      results[result.n] = result;
      found.push(...(result as Numbered & { children: Branch[] }).children);
      submitMore();
    };
    const submitMore = () => {
      for (; submitted < found.length && running < (pool.feed ?? Infinity); running++) {
        pool.run(found[submitted++] as Branch).then(onResult, reject);
      }
      if (running === 0) resolve(results);
    };
    submitMore();
  });
}

export async function collect(results: AsyncIterable<Numbered>, count: number): Promise<Numbered[]> {
  const collected = new Array<Numbered>(count);
  let length = 0;
  for await (const result of results) collected[length++] = result;
  collected.length = length;
  return collected;
}
