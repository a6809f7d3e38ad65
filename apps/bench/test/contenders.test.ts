import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { contendersOf } from '../src/harness/contenders.ts';
import { contestantsOf } from '../src/harness/suite.ts';
import { runTournament } from '../src/harness/tournament.ts';

/** A contestant that is its own standing too. Its figure ends its name. */
const scoring = (name, unit = 'tasks/s') => ({ work: 'work', name, unit, median: Number(name.split(' ').at(-1)) });
const row = (ours, rivals, beside = [], unit = undefined) => ({
  ours: scoring(ours, unit),
  rivals: rivals.map((name) => scoring(name, unit)),
  beside: beside.map((name) => scoring(name, unit)),
});

function droppedFrom(...rows) {
  const standings = contestantsOf(rows);
  const contenders = contendersOf(rows, standings);
  return standings.map(({ name }) => name).filter((name) => !contenders.has(`work: ${name}`));
}

describe('the first round', () => {
  it('drops rivals under 70% of the best rival, and peers that are only beside', () => {
    expect(droppedFrom(row('fyflow 900', ['a 69', 'b 100', 'c 70'], ['d 500']))).toEqual(['a 69', 'd 500']);
  });

  it('takes less as better for a time', () => {
    expect(droppedFrom(row('fyflow 1', ['a 70', 'b 99', 'c 101'], [], 'ms'))).toEqual(['c 101']);
  });

  it('keeps a peer that is close in any one row', () => {
    expect(droppedFrom(row('fyflow 1', ['a 100', 'b 10'], ['c 9']), row('fyflow 1', ['b 10', 'c 9']))).toEqual([]);
  });

  it('keeps all of ours, and whatever a row is about', () => {
    expect(droppedFrom(row('a 1', ['b 100', 'fyflow 2'], ['fyflow 3']))).toEqual([]);
  });

  it('sets the bar by the rivals that ran', () => {
    const field = row('fyflow 1', ['a 100', 'b 10']);
    Object.assign(field.rivals[0], { median: undefined, failure: 'cannot run' });
    expect(droppedFrom(field)).toEqual(['a 100']);
  });
});

it.each([
  [undefined, { 'fyflow 1': 3, 'a 100': 3, 'b 10': 1, 'fyflow steady 1': 1 }],
  [2, { 'fyflow 1': 2, 'a 100': 2, 'b 10': 1, 'fyflow steady 1': 2 }],
])('with --runs %s, a tournament takes %j samples', async (runs, counts) => {
  const build = mkdtempSync(join(tmpdir(), 'bench-'));
  onTestFinished(() => rmSync(build, { recursive: true }));
  writeFileSync(
    join(build, 'trial.js'),
    `process.stdout.write('\\n' + JSON.stringify({ value: Number(process.argv[3].split(' ').at(-1)) }))`,
  );
  const rows = [row('fyflow 1', ['a 100', 'b 10']), { ours: { ...scoring('fyflow steady 1'), isSteady: true } }];
  const options = { build, runs, timeoutSeconds: 30, nodeFlagsFor: () => [], onTrial() {} };
  const entries = await runTournament({ name: 'suite', rows }, contestantsOf(rows), options);
  expect(Object.fromEntries(entries.map(({ contestant, samples }) => [contestant.name, samples.length]))).toEqual(
    counts,
  );
});
