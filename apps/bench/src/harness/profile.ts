import { readdirSync, readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { basename, join } from 'node:path';
import { type Contestant, idOf } from './suite.ts';
import { table } from './tables.ts';

const SHOWN = 20;

export const profileFolder = (root: string, contestant: Contestant): string =>
  join(root, idOf(contestant).replaceAll(',', '').replace(/\W+/g, '-'));

export const profileFlags = (folder: string): string[] => [
  '--cpu-prof',
  '--cpu-prof-interval=250',
  `--cpu-prof-dir=${folder}`,
];

function hottestFunctions({ nodes, samples = [], timeDeltas = [] }: Profiler.Profile): string {
  const labels = new Map(
    nodes.map(({ id, callFrame: { functionName, url, lineNumber } }) => [
      id,
      `${functionName || '(anonymous)'} ${url && `${basename(url).slice(0, 40)}:${lineNumber + 1}`}`,
    ]),
  );
  const selfMs = new Map<string, number>();
  for (const [index, id] of samples.entries()) {
    const label = labels.get(id) ?? '';
    selfMs.set(label, (selfMs.get(label) ?? 0) + (timeDeltas[index] ?? 0) / 1000);
  }
  const hottest = [...selfMs].sort((a, b) => b[1] - a[1]).slice(0, SHOWN);
  return table(
    ['Self ms', 'Function'],
    [0],
    hottest.map(([label, ms]) => [ms.toFixed(1), label]),
  );
}

/** Node writes one profile a thread. Each covers the whole process: warm-up and checking too. */
export function describeProfiles(folder: string): string {
  return readdirSync(folder)
    .map((file) => join(folder, file))
    .map((path) => `${path}\n${hottestFunctions(JSON.parse(readFileSync(path, 'utf8')))}`)
    .join('\n');
}
