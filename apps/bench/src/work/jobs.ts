import { burn } from './burn.ts';
import { parseAndHash } from './parse-and-hash.ts';

/** Every payload and every result carries its task's number, so that a mix-up cannot pass. */
export interface Numbered {
  n: number;
}

export interface Branch extends Numbered {
  size: number;
}

export type Job<Payload = any> = (payload: Payload) => Numbered | Promise<Numbered>;

const FAN_OUT = 10;

export function childrenOf({ n, size }: Branch): Branch[] {
  const children = [];
  for (let child = n * FAN_OUT + 1; child <= (n + 1) * FAN_OUT && child < size; child++) {
    children.push({ n: child, size });
  }
  return children;
}

/** What a task does. Every library runs these same functions. */
export const jobs = {
  noop: ({ n }: Numbered) => ({ n }),
  instant: async ({ n }: Numbered) => ({ n }),
  echo: (payload: Numbered) => payload,
  burn: ({ n, rounds }: Numbered & { rounds: number }) => ({ n, state: burn(rounds) }),
  sample: ({ n, bytes, rounds }: Numbered & { bytes: Uint8Array; rounds: number }) => ({
    n,
    length: bytes.length,
    last: bytes.at(-1),
    state: rounds && burn(rounds),
  }),
  branch: (payload: Branch) => ({ n: payload.n, children: childrenOf(payload) }),
  parseAndHash: ({ n, path }: Numbered & { path: string }) => ({ n, ...parseAndHash(path) }),
} satisfies Record<string, Job>;

export type JobName = keyof typeof jobs;

/** The environment is the one way to reach a worker that every pool shares, and it adds nothing to a message. */
export function chooseJob(name: JobName): void {
  process.env.BENCH_JOB = name;
}

export const chosenJob = (): Job => jobs[process.env.BENCH_JOB as JobName];
