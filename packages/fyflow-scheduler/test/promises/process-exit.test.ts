import { expect, test } from 'vitest';
import { inBothModes, workerUrl } from '../support/harness.ts';
import { runProgram } from '../support/program.ts';
import { range } from '../support/tasks.ts';

class Chatty {
  async run({ ms = 0, lines = 0, fails } = {}) {
    for (let line = 0; line < lines; line++) console.log(`line ${line}`);
    if (ms) await new Promise((resolve) => setTimeout(resolve, ms));
    if (fails) throw new Error('nobody awaits this');
    return 'ran';
  }
  async teardown() {
    await new Promise((resolve) => setTimeout(resolve, 5));
    console.log('torn down');
  }
}

inBothModes('a process', ({ inline }) => {
  /** Runs `body` with a `scheduler` whose pool `work` never idles out, and the groups `shut` and `rate`. */
  const program = (body: string, options = {}, url = workerUrl(Chatty)) =>
    runProgram(`
      const options = ${JSON.stringify({ inline, maxThreads: 1, idleTimeout: 0, ...options })};
      const pool = new fyflow.WorkerManager(${JSON.stringify(url)}, options);
      const shut = new fyflow.ConcurrentLimitGroup(0);
      const rate = new fyflow.RateLimitGroup([{ limit: 1, windowMs: 50 }]);
      const daily = new fyflow.KeyedRateLimitGroup([{ limit: 1, windowMs: 86_400_000 }]);
      const scheduler = new fyflow.FyflowScheduler({ work: pool }, { shut, rate, daily });
      const add = (payload, more) => scheduler.addTask(new fyflow.FyflowTask({ id: 't', workerType: 'work', payload, ...more }));
      ${body}`);
  const cleanExit = (...lines) => ({ code: 0, lines, stderr: '' });

  test('exits without shutdown(), after the teardown of each idle worker, whatever timers remain', async () => {
    const body = `
      await pool.ready();
      await scheduler.run('work', {}, { workerGroups: ['daily'], limitKey: 'k', timeoutMs: 3_600_000, queueTimeoutMs: 3_600_000 });`;
    const options = { maxThreads: 2, minThreads: 2, idleTimeout: 3_600_000 };
    expect(await program(body, options)).toEqual(cleanExit('torn down', 'torn down'));
  });

  test('stays for tasks that nobody awaits: running, delayed, rate-blocked and backing off', async () => {
    const body = `
      add({ ms: 20 }, { workerGroups: ['rate'] });
      add({}, { workerGroups: ['rate'] });
      add({}, { delayMs: 150 });
      add({ fails: true }, { retryPolicy: { maxRetries: 1, backoffMs: 200 } });
      process.on('exit', () => console.log(JSON.stringify(scheduler.stats)));`;
    expect(await program(body)).toEqual(cleanExit('torn down', '{"queued":0,"running":0,"done":3,"failed":1}'));
  });

  test('is not held by the delay of a task that was cancelled', async () => {
    const body = `add({}, { delayMs: 3_600_000 }); await scheduler.run('work', {}); scheduler.cancel('t');`;
    expect(await program(body)).toEqual(cleanExit('torn down'));
  });

  test('with nothing left to run rejects what a limit of 0 holds, time and again, and goes on', async () => {
    const body = `
      for (const _ of [1, 2]) {
        await scheduler.run('work', {}, { workerGroups: ['shut'] }).catch((error) => console.log(error.name));
        console.log(await scheduler.run('work', {}));
      }`;
    expect(await program(body)).toEqual(cleanExit('ShutdownError', 'ran', 'ShutdownError', 'ran', 'torn down'));
  });

  test('whose worker URL is mistyped prints the cause once and rejects with it', async () => {
    const body = `await scheduler.run('work', {}).catch((error) => console.log(error.name, error.cause.code));`;
    const { code, lines, stderr } = await program(body, { maxWorkerRestarts: 1 }, './mistyped.js');
    expect([code, lines]).toEqual([0, ['ShutdownError ERR_MODULE_NOT_FOUND']]);
    expect(stderr.match(/given up/g)).toHaveLength(1);
    expect(stderr).toContain('mistyped.js');
  });

  test("serves a task from the program's own beforeExit listener", async () => {
    const body = `
      await scheduler.run('work', {});
      process.once('beforeExit', () => scheduler.run('work', { ms: 5 }).then(console.log));`;
    const { code, lines } = await program(body);
    expect([code, lines.filter((line) => line === 'ran').length, lines.at(-1)]).toEqual([0, 1, 'torn down']);
  });

  test('with twenty schedulers gets no warning, and keeps no listener after their shutdown', async () => {
    const body = `
      const all = Array.from({ length: 20 }, () => new fyflow.FyflowScheduler({ work: fyflow.WorkerManager.inline(() => {}) }));
      await Promise.all([scheduler, ...all].map((each) => each.run('work', {})));
      await Promise.all([scheduler, ...all].map((each) => each.shutdown()));
      console.log(process.listenerCount('beforeExit'));`;
    const { code, lines, stderr } = await program(body);
    expect([code, lines.sort(), stderr]).toEqual([0, ['0', 'torn down'], '']);
  });

  test.each([
    ['shutdown() and process.exit()', 'await scheduler.shutdown(); process.exit(0);'],
    ['simply ending', ''],
  ])('prints all that a worker logged before %s', async (_, ending) => {
    const logged = range(200).map((n) => `line ${n}`);
    expect(await program(`await scheduler.run('work', { lines: 200 }); ${ending}`)).toEqual(
      cleanExit(...logged, 'torn down'),
    );
  });
});

test('a worker that keeps a timer of its own does not hold the process from its thread', async () => {
  const url = workerUrl(() => void setInterval(() => {}, 1000));
  const { code } = await runProgram(`
    await new fyflow.FyflowScheduler({ work: new fyflow.WorkerManager(${JSON.stringify(url)}, { idleTimeout: 0 }) }).run('work', 0);`);
  expect(code).toBe(0);
});
