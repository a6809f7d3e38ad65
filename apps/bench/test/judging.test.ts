import { describe, expect, it } from 'vitest';
import { judge, standingOf } from '../src/harness/verdict.ts';
import { judgeStarts } from '../src/measures/rate.ts';
import { throughput } from '../src/measures/throughput.ts';
import { instants } from '../src/work/workloads.ts';

/** Each field is a contestant's values, or the reason why it failed. The first is ours. */
function verdictOf(unit, target, ...fields) {
  const entries = fields.map((field, index) => ({
    contestant: { work: 'work', name: `contestant ${index}`, unit },
    ...(Array.isArray(field) ? { samples: field.map((value) => ({ value })) } : { samples: [], failure: field }),
  }));
  const [ours, ...rivals] = entries.map(({ contestant }) => contestant);
  return judge({ name: 'row', ours, rivals, target }, entries.map(standingOf));
}

describe('a verdict', () => {
  it('compares medians, against the best rival that ran', () => {
    const verdict = verdictOf('tasks/s', { ratio: 3 }, [1, 50, 900], [10], [20, 20, 999], 'cannot run');
    expect(verdict).toMatchObject({ best: { name: 'contestant 2' }, ratio: 2.5, status: 'missed' });
  });

  it('takes less as better for a time', () => {
    expect(verdictOf('ms', { ratio: 2 }, [8], [16], [64])).toMatchObject({ ratio: 2, status: 'met' });
  });

  it('is never met without a rival to beat, or without a figure of ours', () => {
    expect(verdictOf('ms', { ratio: 1 }, [8], 'cannot run').status).toBe('not judged');
    expect(verdictOf('ms', { atMost: 10 }, 'wrong result').status).toBe('failed');
  });
});

describe('starts under a limit of two a second', () => {
  it.each([
    [[0, 1, 1000, 1001], { value: 100 }],
    [[0, 1, 2000, 2001], { value: 50 }],
    [[0, 1, 999, 1002], { value: 100, breach: 'window exceeded: 1 early, by up to 1.00 ms' }],
  ])('at %j ms are judged %j', (starts, sample) => {
    expect(judgeStarts(Float64Array.from(starts), 2, 3000)).toEqual(sample);
  });
});

it("gives no figure to a library that returns another task's result", async () => {
  const careless = { name: 'careless', open: async () => ({ run: async ({ n }) => ({ n: n === 41 ? 40 : n }) }) };
  await expect(throughput(instants(100), careless).measure()).rejects.toThrow('task 41 gave {"n":40}');
});
