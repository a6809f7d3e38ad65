import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { CONTENDING_SHARE } from './contenders.ts';
import type { Suite } from './suite.ts';
import { DEFAULT_RUNS } from './tournament.ts';

export const USAGE = `Usage: pnpm bench [suite or part of a row's name]... [options]

  --all          every suite, not only the default ones
  --list         name the chosen rows and stop
  --runs N       fresh processes for each contestant (default ${DEFAULT_RUNS}); a peer gets only one unless it is
                 a rival that reaches ${CONTENDING_SHARE * 100}% of a row's best rival
  --only TEXT    only contestants whose name holds TEXT, such as "fyflow" or "fyflow run"
  --json FILE    also write every sample and verdict to FILE
  --profile      run each chosen contestant once under the CPU profiler, and show its hottest functions
  --timeout S    give up on a process after S seconds (default 180)`;

/** pnpm runs scripts from the workspace's root, and leaves the user's folder in INIT_CWD. */
export const typedPath = (path: string): string => resolve(process.env.INIT_CWD ?? '', path);

function count(option: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${option} must be a whole number above 0, not "${text}"`);
  return Number(text);
}

function choose(suites: Suite[], filters: string[]): Suite[] {
  const matches = (filter: string, suite: Suite, row: string) =>
    suites.some(({ name }) => name === filter)
      ? suite.name === filter
      : `${suite.name}/${row}`.toLowerCase().includes(filter.toLowerCase());
  for (const filter of filters) {
    if (!suites.some((suite) => suite.rows.some((row) => matches(filter, suite, row.name)))) {
      throw new Error(`No suite or row matches "${filter}". See them with --all --list.`);
    }
  }
  return suites
    .map((suite) => ({ ...suite, rows: suite.rows.filter((row) => filters.some((f) => matches(f, suite, row.name))) }))
    .filter(({ rows }) => rows.length > 0);
}

export function readCommandLine(suites: Suite[]) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      all: { type: 'boolean' },
      list: { type: 'boolean' },
      runs: { type: 'string' },
      only: { type: 'string', default: '' },
      json: { type: 'string' },
      profile: { type: 'boolean' },
      timeout: { type: 'string', default: '180' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  return {
    ...values,
    suites: positionals.length > 0 ? choose(suites, positionals) : suites.filter((s) => values.all || s.isDefault),
    runs: values.runs === undefined ? undefined : count('runs', values.runs),
    timeout: count('timeout', values.timeout),
    json: values.json && typedPath(values.json),
  };
}

export type CommandLine = ReturnType<typeof readCommandLine>;
