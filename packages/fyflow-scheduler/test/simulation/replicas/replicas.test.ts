import { expect, test } from 'vitest';
import { simulate } from '../simulate.ts';
import { floodedHistory, replicatedHistory, unevenHistory } from './history.ts';
import { playReplicas } from './play.ts';

const SEED = 1;

test('shared limits hold and no task is lost, while processes, the network and the store fail', async () => {
  expect([...(await simulate(replicatedHistory, 150, SEED, playReplicas))]).toEqual(
    expect.arrayContaining(['an outage', 'a lost reply', 'a request that is late', 'a lost lease', 'data restored']),
  );
});

test('no process is starved by the floods of others, and equal backlogs get equal shares', async () => {
  expect(await simulate(floodedHistory, 30, SEED, playReplicas)).toContain('equal shares');
});

test('a small pool gets its share beside a large one, which gets what the small one cannot use', async () => {
  expect([...(await simulate(unevenHistory, 20, SEED, playReplicas))]).toEqual(
    expect.arrayContaining(['equal shares', 'a pool that cannot use its share']),
  );
});
