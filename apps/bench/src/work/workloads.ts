import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Pool, runAll, runTreeFromHost } from '../drivers/driver.ts';
import { compiled } from '../harness/compiled.ts';
import { burn, roundsFor } from './burn.ts';
import { type Branch, type JobName, jobs, type Numbered } from './jobs.ts';

export interface Workload<Payload extends Numbered = Numbered> {
  name: string;
  job: JobName;
  /** Made before the clock starts. */
  payloads(): Payload[];
  /** A smaller batch of the same kind. */
  warmUp(): Payload[];
  /** How the payloads reach the pool; all at once by default. */
  submit?(pool: Pool, payloads: Payload[]): Promise<Numbered[]>;
  /** Checks what the results hold besides their number, after the clock has stopped. */
  check?(results: Numbered[], payloads: Payload[]): void;
}

const MEGABYTE = 2 ** 20;

export const counted = (count: number): string => count.toLocaleString('en-US');
export const numbered = (count: number): Numbered[] => Array.from({ length: count }, (_, n) => ({ n }));

function workload<Payload extends Numbered>(
  count: number,
  what: string,
  job: JobName,
  make: (count: number) => Payload[],
  rest: Pick<Workload<Payload>, 'submit' | 'check'> = {},
): Workload<Payload> {
  const warmUp = () => make(Math.min(2000, Math.ceil(count / 10)));
  return { name: `${counted(count)} ${what}`, job, payloads: () => make(count), warmUp, ...rest };
}

export const noops = (count: number) => workload(count, 'no-ops', 'noop', numbered);

export const instants = (count: number) => workload(count, 'inline tasks', 'instant', numbered);

export const oneAtATime = (count: number) =>
  workload(count, 'no-ops, one at a time', 'noop', numbered, {
    async submit(pool, payloads) {
      const results = [];
      for (const payload of payloads) results.push(await pool.run(payload));
      return results;
    },
  });

export const busy = (count: number, what: string, msOf: (n: number) => number) =>
  workload(count, what, 'burn', (size) => numbered(size).map(({ n }) => ({ n, rounds: roundsFor(msOf(n)) })), {
    check(results, payloads) {
      const states = new Map([...new Set(payloads.map(({ rounds }) => rounds))].map((r) => [r, burn(r)]));
      for (const { n, rounds } of payloads) assert.deepEqual(results[n], { n, state: states.get(rounds) });
    },
  });

/** About 1 kB as JSON. */
const order = ({ n }: Numbered) => ({
  n,
  customer: { id: `customer-${n}`, address: { street: `${n} Long Street`, city: 'Springfield', zip: '12345' } },
  lines: Array.from({ length: 8 }, (_, line) => ({
    sku: `sku-${n}-${line}`,
    quantity: line + 1,
    price: { amount: line + 0.99, currency: 'EUR' },
    tags: ['fragile', 'gift-wrapped'],
  })),
});

export const nestedObjects = (count: number) =>
  workload(count, '1 kB objects, in and out', 'echo', (size) => numbered(size).map(order), {
    check: (results, payloads) => assert.deepEqual(results, payloads),
  });

function buffered(n: number, rounds: number) {
  const bytes = new Uint8Array(MEGABYTE);
  bytes[MEGABYTE - 1] = n % 251;
  return { n, bytes, rounds };
}

export const buffers = (count: number, how: 'copied' | 'transferred', workMs = 0) =>
  workload(
    count,
    `1 MB buffers, ${how} in${workMs ? `, with ${workMs} ms of work` : ''}`,
    'sample',
    (size) => numbered(size).map(({ n }) => buffered(n, workMs && roundsFor(workMs))),
    {
      submit: (pool, payloads) =>
        how === 'copied' ? runAll(pool, payloads) : runAll(pool, payloads, ({ bytes }) => [bytes.buffer]),
      check(results, payloads) {
        const state = workMs && burn(roundsFor(workMs));
        for (const { n, bytes } of payloads) {
          assert.deepEqual(results[n], { n, length: MEGABYTE, last: n % 251, state });
          assert.equal(bytes.length, how === 'copied' ? MEGABYTE : 0, `buffer ${n} was not ${how}`);
        }
      },
    },
  );

/** Only the root is submitted. The other payloads say which results must come of it. */
export const tree = (count: number) =>
  workload(count, 'tasks in a tree', 'branch', (size) => numbered(size).map(({ n }) => ({ n, size })), {
    submit: (pool, [root]) => pool.runTree?.(root as Branch) ?? runTreeFromHost(pool, root as Branch),
  });

function installedFiles(keepOneIn: number) {
  return readdirSync(compiled('../../../../node_modules/.pnpm'), { withFileTypes: true })
    .flatMap(function filesUnder(entry): string[] {
      const path = join(entry.parentPath, entry.name);
      if (entry.isDirectory()) return readdirSync(path, { withFileTypes: true }).flatMap(filesUnder);
      return entry.isFile() ? [path] : [];
    })
    .filter((_, index) => index % keepOneIn === 0)
    .map((path, n) => ({ n, path }));
}

export const nodeModules: Workload<Numbered & { path: string }> = {
  name: 'files of node_modules',
  job: 'parseAndHash',
  payloads: () => installedFiles(1),
  warmUp: () => installedFiles(50),
  check(results, payloads) {
    // Worked out without a pool by the first contestant, and kept for the rest of this benchmark.
    const answers = compiled('node-modules-answers.json');
    if (!existsSync(answers)) writeFileSync(answers, JSON.stringify(payloads.map(jobs.parseAndHash)));
    assert.deepEqual(results, JSON.parse(readFileSync(answers, 'utf8')));
  },
};
