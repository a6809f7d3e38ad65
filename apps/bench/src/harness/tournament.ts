import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { type Contestant, idOf, type Sample } from './suite.ts';

export type Outcome = Sample | { failure: string };

export interface Entry {
  contestant: Contestant;
  samples: Sample[];
  spentSeconds: number;
  failure?: string;
}

export interface TournamentOptions {
  /** The folder that `compile` made. */
  build: string;
  runs: number | undefined;
  timeoutSeconds: number;
  nodeFlagsFor(contestant: Contestant): string[];
  onTrial(label: string): void;
}

export const DEFAULT_RUNS = 3;

/** Without `--runs`, a contestant that has taken this long is not run again. */
export const ALLOWANCE_SECONDS = 4;

const hasRunEnough = ({ contestant, samples, spentSeconds }: Entry) =>
  spentSeconds > ALLOWANCE_SECONDS || (contestant.isSteady && samples.length > 0);

function runTrial(suite: string, contestant: Contestant, options: TournamentOptions): Outcome {
  const { stdout, stderr, status, signal, error } = spawnSync(
    process.execPath,
    ['--expose-gc', ...options.nodeFlagsFor(contestant), join(options.build, 'trial.js'), suite, idOf(contestant)],
    { encoding: 'utf8', timeout: options.timeoutSeconds * 1000, killSignal: 'SIGKILL' },
  );
  // The table has room for one line of an error; whoever mends ours needs the stack.
  if (contestant.name.startsWith('fyflow')) process.stderr.write(stderr);
  if (error && 'code' in error && error.code === 'ETIMEDOUT') {
    return { failure: `not done after ${options.timeoutSeconds} s` };
  }
  if (status !== 0) {
    const cause = error?.message ?? stderr.match(/^.*(error|unsettled).*$/im)?.[0] ?? 'no outcome';
    return { failure: `ended with ${signal ?? `code ${status}`}: ${cause}` };
  }
  return JSON.parse(stdout.slice(stdout.lastIndexOf('\n')));
}

/** Measures in rounds, every other one backwards, so that a drift in the machine's speed falls on all alike. */
export async function runTournament(
  suite: string,
  contestants: Contestant[],
  options: TournamentOptions,
): Promise<Entry[]> {
  const entries = contestants.map((contestant): Entry => ({ contestant, samples: [], spentSeconds: 0 }));
  for (let round = 0; round < (options.runs ?? DEFAULT_RUNS); round++) {
    for (const entry of round % 2 === 0 ? entries : entries.toReversed()) {
      const { contestant } = entry;
      if (entry.failure || (options.runs === undefined && hasRunEnough(entry))) continue;
      options.onTrial(`${suite}, run ${round + 1}: ${idOf(contestant)}`);
      const start = performance.now();
      const outcome = runTrial(suite, contestant, options);
      entry.spentSeconds += (performance.now() - start) / 1000;
      if ('failure' in outcome) entry.failure = outcome.failure;
      else entry.samples.push(outcome);
      // Lets output drain and Ctrl-C be heard between trials.
      await new Promise(setImmediate);
    }
  }
  return entries;
}
