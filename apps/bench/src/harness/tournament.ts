import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { contendersOf } from './contenders.ts';
import { type Contestant, idOf, isOurs, type Sample, type Suite } from './suite.ts';
import { standingOf } from './verdict.ts';

export type Outcome = Sample | { failure: string };

export interface Entry {
  contestant: Contestant;
  samples: Sample[];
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

function runTrial(suite: string, contestant: Contestant, options: TournamentOptions): Outcome {
  const { stdout, stderr, status, signal, error } = spawnSync(
    process.execPath,
    ['--expose-gc', ...options.nodeFlagsFor(contestant), join(options.build, 'trial.js'), suite, idOf(contestant)],
    { encoding: 'utf8', timeout: options.timeoutSeconds * 1000, killSignal: 'SIGKILL' },
  );
  // The table has room for one line of an error; whoever mends ours needs the stack.
  if (isOurs(contestant)) process.stderr.write(stderr);
  if (error && 'code' in error && error.code === 'ETIMEDOUT') {
    return { failure: `not done after ${options.timeoutSeconds} s` };
  }
  if (status !== 0) {
    const cause = error?.message ?? stderr.match(/^.*(error|unsettled).*$/im)?.[0] ?? 'no outcome';
    return { failure: `ended with ${signal ?? `code ${status}`}: ${cause}` };
  }
  return JSON.parse(stdout.slice(stdout.lastIndexOf('\n')));
}

async function runRound(suite: string, round: number, entries: Entry[], options: TournamentOptions): Promise<void> {
  for (const entry of entries.filter(({ failure }) => !failure)) {
    options.onTrial(`${suite}, run ${round}: ${idOf(entry.contestant)}`);
    const outcome = runTrial(suite, entry.contestant, options);
    if ('failure' in outcome) entry.failure = outcome.failure;
    else entry.samples.push(outcome);
    // Lets output drain and Ctrl-C be heard between trials.
    await new Promise(setImmediate);
  }
}

/**
 * Measures everyone once, and the contenders in further rounds. Every other round goes backwards, so that a drift in
 * the machine's speed falls on all alike.
 */
export async function runTournament(
  suite: Suite,
  contestants: Contestant[],
  options: TournamentOptions,
): Promise<Entry[]> {
  const entries = contestants.map((contestant): Entry => ({ contestant, samples: [] }));
  await runRound(suite.name, 1, entries, options);
  const contenders = contendersOf(suite.rows, entries.map(standingOf));
  const repeated = entries.filter(
    ({ contestant }) => contenders.has(idOf(contestant)) && !(contestant.isSteady && options.runs === undefined),
  );
  for (let round = 2; round <= (options.runs ?? DEFAULT_RUNS); round++) {
    await runRound(suite.name, round, round % 2 === 0 ? repeated.toReversed() : repeated, options);
  }
  return entries;
}
