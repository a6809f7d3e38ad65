import * as fyflow from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { readRepositoryFile } from '../support/snippets.ts';

describe('the page of guarantees', () => {
  const rows = readRepositoryFile('docs/guarantees.md').match(/^\| (?!File |--- ).*/gm) ?? [];

  test('names only tests that exist', () => {
    const missing = rows.filter((row) => {
      const [, file, name] = /^\| \[.+\]\((.+)\) \| `(.+)` \|$/.exec(row) ?? [];
      // A case that runs on several runtimes is a method.
      return (
        !file || ![`('${name}',`, `async '${name}'(`].some((test) => readRepositoryFile('docs', file).includes(test))
      );
    });
    expect(rows).not.toEqual([]);
    expect(missing).toEqual([]);
  });
});

describe('the manual', () => {
  const pages = ['api', 'workers', 'limits', 'limiter', 'control']
    .map((page) => readRepositoryFile(`docs/${page}.md`))
    .join('\n');
  const words = new Set(pages.match(/`.+?`/g)?.flatMap((code) => code.match(/\w+/g) ?? []));
  const undocumented = (names: string[]) => names.filter((name) => !words.has(name));

  test('names every export', () => {
    expect(undocumented(Object.keys(fyflow))).toEqual([]);
  });

  const { FyflowScheduler, FyflowTask, KeyedConcurrentLimitGroup, KeyedRateLimitGroup, WorkerManager } = fyflow;
  const pool = () => WorkerManager.inline(String);

  // The refusal of an unknown option lists the real ones.
  test.each([
    ['a scheduler', (options) => new FyflowScheduler({}, {}, options)],
    ['a pool', (options) => WorkerManager.inline(String, options)],
    ['a task', (options) => new FyflowTask({ workerType: 'pool', ...options })],
    ['a retry policy', (retryPolicy) => new FyflowTask({ workerType: 'pool', retryPolicy })],
    ['map', (options) => new FyflowScheduler({ pool: pool() }).map('pool', [], options)],
    ['a limiter', fyflow.createLimiter],
    ['a keyed rate group', (options) => new KeyedRateLimitGroup([{ limit: 1, windowMs: 1 }], options)],
    ['a keyed concurrency group', (options) => new KeyedConcurrentLimitGroup(1, options)],
  ])('names every option of %s', async (_, call) => {
    const { message } = await Promise.resolve({ unknown: 1 })
      .then(call)
      .catch((error) => error);
    expect(undocumented(message.split('Expected one of: ')[1].split(', '))).toEqual([]);
  });
});
