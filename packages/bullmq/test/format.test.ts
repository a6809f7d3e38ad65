import { readFileSync } from 'node:fs';
import { RetryAfterError, WorkerCrashError } from '@fyflow/core';
import { describe, expect, test } from 'vitest';
import { decodeFailure, encodeFailure } from '../src/format/failure.ts';
import { decodeJob, encodeJob, isJobId } from '../src/format/job.ts';
import { readOutcome, storedFailure, storedResult } from '../src/format/outcome.ts';
import { checkTaskOptions } from '../src/format/task-options.ts';
import { decodeValue, encodeValue } from '../src/format/values.ts';

// Jobs like these are in users' Redis, so the files are never to be changed or regenerated.
const [stored, current, withFunction] = [1, 2, 3].map((version) =>
  JSON.parse(readFileSync(new URL(`./fixtures/format-${version}.json`, import.meta.url), 'utf8')),
);

class Point {
  x = 1;
}

const payload = {
  text: 'naïve "quotes"\n',
  at: new Date('2020-02-29T12:00:00Z'),
  sizes: new Map([['big', 2n ** 70n]]),
  tags: new Set([1, undefined]),
  bytes: new Uint8Array([0, 255]),
  samples: new Float32Array([0.5, -1]),
};
const options = {
  id: '17',
  priority: -2,
  limitKey: 'tenant:a',
  workerGroups: ['gpu'],
  cost: { gpu: 3 },
  timeoutMs: 5000,
  retryPolicy: { maxRetries: Infinity, backoffMs: 100 },
};
const result = { total: 12n, where: new Point(), skipped: Object.assign(new Error('gone'), { stack: 'a stack' }) };

function failure() {
  const cause = Object.assign(new RetryAfterError(250), { stack: 'inner stack' });
  return Object.assign(new RangeError('two\nlines', { cause }), { stack: 'outer stack', code: 'E_FAR' });
}

const throughRedis = (value) => decodeValue(JSON.parse(JSON.stringify(encodeValue('payload', value))));

test('format 3 is what a job with fn is stored as, and is read back', () => {
  const job = encodeJob('images', 'a.png', checkTaskOptions({ fn: 'thumbnail', dedupeKey: 'once' }), 1000);
  expect(job).toEqual({ ...withFunction, opts: { ...withFunction.opts, jobId: expect.toSatisfy(isJobId) } });
  expect(decodeJob(withFunction.data)).toEqual({
    payload: 'a.png',
    options: { fn: 'thumbnail' },
    retries: 0,
    deferrals: 0,
  });
});

describe('format 2', () => {
  const { data } = current.job;

  test('is what a job is stored as', () => {
    const job = encodeJob('hash', payload, checkTaskOptions({ ...options, delayMs: 0.5, dedupeKey: 'once' }), 1000);
    const jobId = expect.toSatisfy(isJobId);
    expect(job).toEqual({ ...current.job, opts: { ...current.job.opts, jobId } });
    expect(encodeJob('hash', 1, { priority: 0 }, 1000).opts).toEqual({ jobId });
    expect([
      storedResult(7, data, 1000),
      storedResult('x'.repeat(300), data, 1000),
      storedFailure(failure(), data, 1000),
    ]).toEqual(current.outcomes);
  });

  test('is read back', () => {
    const [small, large, failed] = current.outcomes.map(
      ({ state, text, field }) =>
        () =>
          readOutcome(state, text, field),
    );
    expect(decodeJob(data)).toEqual({ payload, options, retries: 0, deferrals: 0 });
    expect([small(), large()]).toEqual([7, 'x'.repeat(300)]);
    expect(failed).toThrow(expect.objectContaining({ name: 'RangeError', code: 'E_FAR' }));
  });
});

describe('format 1', () => {
  test('is what the outcome of such a job is stored as', () => {
    expect(storedResult(result, stored.job.data, 1000)).toEqual({
      state: 'completed',
      text: JSON.stringify(stored.returnvalue),
    });
    expect(storedFailure(failure(), stored.job.data, 1000)).toEqual({ state: 'failed', text: stored.failedReason });
  });

  test('is read back', () => {
    expect(isJobId(stored.job.opts.jobId)).toBe(true);
    expect(decodeJob(stored.job.data)).toEqual({ payload, options, retries: 0, deferrals: 0 });
    expect(decodeJob(stored.dataWhenPutOff)).toEqual({ payload: 1, options: {}, retries: 2, deferrals: 3 });
    expect(decodeValue(stored.returnvalue)).toEqual(result);
    expect(decodeValue(stored.progress.detail)).toEqual({ taskId: '17', workerId: 'hash-1', progress: 0.5 });
    const error = decodeFailure(stored.failedReason);
    expect(error).toBeInstanceOf(RangeError);
    expect(error).toMatchObject({ message: 'two\nlines', stack: 'outer stack', code: 'E_FAR' });
    expect(error.cause).toBeInstanceOf(RetryAfterError);
    expect(error.cause.retryAfterMs).toBe(250);
  });
});

describe('a value', () => {
  test('of a class becomes a plain object, as it does across threads', () => {
    expect(throughRedis([new Point()])).toStrictEqual([{ x: 1 }]);
  });

  test('may hold a cycle or an error', () => {
    const value = Object.assign(new Point(), { error: Object.assign(new TypeError('no'), { code: 4 }) });
    value.inner = { value };
    const copy = throughRedis(value);
    expect(copy.inner.value).toBe(copy);
    expect(copy.error).toBeInstanceOf(TypeError);
    expect(copy.error.code).toBe(4);
  });

  test("stores a Buffer's own bytes, and none of the memory around them", () => {
    expect(new Uint8Array(throughRedis(Buffer.from('abc')).buffer)).toEqual(new Uint8Array([97, 98, 99]));
  });
});

describe('a failure', () => {
  test.each([undefined, null, 'text', { status: 500 }])('that is %o stays just that', (thrown) => {
    expect(decodeFailure(encodeFailure(thrown))).toEqual(thrown);
  });

  test('keeps a message that looks like the stored form, and one beside what cannot be stored', () => {
    const message = encodeFailure(new Error('inner'));
    expect(decodeFailure(encodeFailure(Object.assign(new Error(message), { f() {} })))).toMatchObject({ message });
    expect(decodeFailure(encodeFailure(Object.assign(new Error('odd'), { blob: new Blob([]) }))).message).toBe('odd');
  });

  test('keeps a Buffer as its own bytes', () => {
    const { output } = decodeFailure(encodeFailure(Object.assign(new Error(), { output: Buffer.from('abc') })));
    expect(new Uint8Array(output.buffer)).toEqual(new Uint8Array([97, 98, 99]));
  });

  test('that BullMQ wrote becomes an error', () => {
    expect(decodeFailure('job stalled more than allowable limit')).toBeInstanceOf(WorkerCrashError);
    expect(decodeFailure('by hand')).toEqual(new Error('by hand'));
  });
});
