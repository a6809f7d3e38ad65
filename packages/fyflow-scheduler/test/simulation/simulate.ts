import * as fc from 'fast-check';
import { play as playOne } from './play.ts';

const LONGEST_TRACE = 160;

/**
 * Plays this many histories, and returns the situations that they came across. A failure is shrunk, and thrown with
 * its seed and all that happened in it. `SIMULATION_SEED` plays another seed's histories.
 */
export async function simulate(histories: fc.Arbitrary<unknown>, numRuns: number, usualSeed: number, play = playOne) {
  const seed = Number(process.env.SIMULATION_SEED ?? usualSeed);
  const seen = new Set<string>();
  const property = fc.asyncProperty(histories, (history) => play(history, seen));
  const { failed, counterexample, errorInstance, numRuns: played } = await fc.check(property, { seed, numRuns });
  if (!failed) return seen;

  const { steps, ...setting } = counterexample[0] as any;
  const trace = [JSON.stringify(setting)];
  const error = await play(counterexample[0], seen, trace).then(
    () => errorInstance,
    (thrown) => thrown,
  );
  trace.length = trace.findIndex((line) => line.includes('BROKEN')) + 1 || trace.length;
  if (trace.length > LONGEST_TRACE) trace.splice(LONGEST_TRACE / 2, trace.length - LONGEST_TRACE, '...');
  throw new Error(`History ${played} of SIMULATION_SEED=${seed} failed. ${error.message}\n\n${trace.join('\n')}`, {
    cause: error,
  });
}
