import { describe, expect, test } from 'vitest';
import { eventually, gate, pool, range, sharedRedis } from './stage.ts';

const stage = sharedRedis();

describe('a job with a dedupeKey', () => {
  /** Callers on handles of their own, once Redis has counted them all. */
  async function callers({ handle, admin, link, queueOf }, count: number) {
    const [client, queue] = [admin(), queueOf('work')];
    const all = range(count).map(() => {
      const controller = new AbortController();
      const outcome = handle()
        .run('work', 'shared', { dedupeKey: 'k', signal: controller.signal })
        .catch(({ name }) => name);
      return { outcome, leave: () => controller.abort() };
    });
    const counted = async () => client.hget(`${link.prefix}:work:${await queue.getDeduplicationJobId('k')}`, 'callers');
    await eventually(counted).toBe(String(count - 1));
    return all;
  }

  test('is removed when its last caller has left', async () => {
    const setting = stage();
    for (const { leave } of await callers(setting, 3)) leave();
    await setting.cluster.onIdle('work');
    await setting.startNode({ work: pool((name) => name) });
    expect(await setting.cluster.run('work', 'fresh', { dedupeKey: 'k' })).toBe('fresh');
  });

  test('is aborted when its last caller has left, and a newcomer gets a run of its own', async () => {
    const setting = stage();
    const { run, started, aborted, open } = gate();
    await setting.startNode({ work: pool(run) });
    const all = await callers(setting, 3);
    await eventually(() => started).toEqual(['shared']);
    for (const { leave } of all) leave();
    await eventually(() => aborted).toEqual(['shared']);
    open();
    expect(await setting.cluster.run('work', 'fresh', { dedupeKey: 'k' })).toBe('fresh');
  });

  test.each(range(3))('runs for caller %d, when the others have left', async (stays) => {
    const setting = stage();
    const all = await callers(setting, 3);
    const leavers = all.filter((_, n) => n !== stays);
    for (const { leave } of leavers) leave();
    await Promise.all(leavers.map(({ outcome }) => outcome));
    await setting.startNode({ work: pool((name) => name) });
    expect(await all[stays].outcome).toBe('shared');
  });

  test('runs for one who enqueued it, when all who waited have left', async () => {
    const setting = stage();
    const all = await callers(setting, 2);
    const id = await setting.cluster.enqueue('work', 'later', { dedupeKey: 'k' });
    for (const { leave } of all) leave();
    await setting.startNode({ work: pool((name) => name) });
    expect(await setting.cluster.result('work', id)).toBe('shared');
  });
});

test('two running tasks with one id each report to their own caller', async () => {
  const { handle, startNode } = stage();
  const { run, started, open } = gate();
  const work = async (name, context) => {
    await run(name, context);
    context.sendProgress(0.5, name);
    context.emit('note', name.repeat(1000));
  };
  await startNode({ work: pool(work, { maxConcurrentTasks: 2 }) });
  const calls = ['a', 'b'].map((name) => {
    const [cluster, heard] = [handle(), []];
    cluster.addEventListener('task.progress', ({ detail }) => heard.push([detail.taskId, detail.message]));
    cluster.addEventListener('task.message', ({ detail }) => heard.push([detail.taskId, detail.data[0]]));
    return cluster.run('work', name, { id: 'same' }).then(() => heard);
  });
  await eventually(() => started.length).toBe(2);
  open();
  expect(await Promise.all(calls)).toEqual(['a', 'b'].map((name) => range(2).map(() => ['same', name])));
});
