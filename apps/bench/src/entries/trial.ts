// The fresh process in which one contestant is measured. Its last line of output is the outcome.
import { AssertionError } from 'node:assert';
import { contestantsOf, idOf } from '../harness/suite.ts';
import type { Outcome } from '../harness/tournament.ts';
import { suites } from '../suites/index.ts';

function finish(outcome: Outcome): void {
  process.stdout.write(`\n${JSON.stringify(outcome)}`, () => process.exit());
}

process.on('uncaughtException', (error) => {
  console.error(error);
  finish({ failure: `${error instanceof AssertionError ? 'wrong result' : 'cannot run'}: ${error.message}` });
});

const [suiteName, id] = process.argv.slice(2);
const rows = suites.find(({ name }) => name === suiteName)?.rows ?? [];
const contestant = contestantsOf(rows).find((candidate) => idOf(candidate) === id);
if (!contestant) throw new Error(`No contestant "${id}" in suite "${suiteName}"`);
finish(await contestant.measure());
