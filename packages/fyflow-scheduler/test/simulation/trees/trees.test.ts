import { expect, test } from 'vitest';
import { simulate } from '../simulate.ts';
import { soundTreeHistory, treeHistory } from './history.ts';
import { playTrees } from './play.ts';

test('children, streams and pinned tasks keep every limit and all settle, through crashes and cancels at each step', async () => {
  expect([...(await simulate(treeHistory, 300, 1, playTrees))]).toEqual(
    expect.arrayContaining([
      'a slot that is lent',
      'a group that is lent',
      'a child cancelled with its parent',
      'a pinned task',
      'a stream that is left',
      'a broadcast',
      'DeadlockError',
      'TimeoutError',
      'WorkerCrashError',
    ]),
  );
});

test('a program that cannot deadlock is never told that it has', async () => {
  const seen = await simulate(soundTreeHistory, 100, 1, playTrees);
  expect([...seen]).toEqual(expect.arrayContaining(['a sound program', 'a slot that is lent', 'a group that is lent']));
  expect(seen).not.toContain('DeadlockError');
});
