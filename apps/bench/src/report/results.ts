import { readFileSync } from 'node:fs';
import type { Verdict } from '../harness/verdict.ts';

/** The part that a report reads of a file from `pnpm bench --json`. */
export interface Results {
  machine: { node: string };
  suites: { name: string; verdicts: Verdict[] }[];
}

export interface MergedRow {
  suite: string;
  name: string;
  /** By version of Node, such as "Node 24.16.0". */
  verdicts: Map<string, Verdict>;
}

export function readResults(path: string): Results {
  try {
    const results = JSON.parse(readFileSync(path, 'utf8'));
    if (!results?.machine?.node || !Array.isArray(results.suites)) throw new Error('it names no machine or no suites');
    return results;
  } catch (cause) {
    throw new Error(`Cannot read ${path} as results of pnpm bench --json: ${(cause as Error).message}`, { cause });
  }
}

/** A row keeps the place where it first appears, and for each version of Node the last verdict. */
export function mergeRows(files: Results[]): MergedRow[] {
  const rows = new Map<string, MergedRow>();
  for (const { machine, suites } of files) {
    for (const { name: suite, verdicts } of suites) {
      for (const verdict of verdicts) {
        const id = `${suite}/${verdict.row}`;
        const row = rows.get(id) ?? { suite, name: verdict.row, verdicts: new Map() };
        row.verdicts.set(machine.node.replace('v', 'Node '), verdict);
        rows.set(id, row);
      }
    }
  }
  return [...rows.values()];
}

/** The versions of Node that any of the rows ran on, newest first. */
export function nodesOf(rows: MergedRow[]): string[] {
  const nodes = new Set(rows.flatMap(({ verdicts }) => [...verdicts.keys()]));
  return [...nodes].sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
}
