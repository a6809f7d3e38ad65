import { execFile } from 'node:child_process';
import { expect, test } from 'vitest';
import { inBothModes, LIBRARY_URL, workerUrl } from '../support/harness.ts';
import { obedient } from './support.ts';

/** Runs a program in a process of its own, with `scheduler` and `task` at hand. */
function runProgram(mode: object, body: string): Promise<{ code: unknown; stdout: string; stderr: string }> {
  const source = `
    import { FyflowScheduler, FyflowTask, WorkerManager } from ${JSON.stringify(LIBRARY_URL)};
    const work = new WorkerManager(${JSON.stringify(workerUrl(obedient))}, ${JSON.stringify(mode)});
    const scheduler = new FyflowScheduler({ work });
    const task = (id, payload, options) => new FyflowTask({ id, workerType: 'work', payload, ...options });
    ${body}`;
  return new Promise((resolve) => {
    execFile(process.execPath, ['--input-type=module', '-e', source], { timeout: 25_000 }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

inBothModes('a whole program', (mode) => {
  test('prints its result and exits after shutdown, undisturbed by failures that nobody awaits', async () => {
    const outcome = await runProgram(
      mode,
      `scheduler.addTask(task('forgotten', { fail: 'no' }));
      scheduler.addTask(task('unawaited', { fail: 'no' }), { createPromise: true });
      scheduler.addTasks([task('batched', { fail: 'no' })], { createPromise: true });
      scheduler.addTask(task('optional', { fail: 'no' }, { optional: true, handleRejection: false }));
      await scheduler.addTask(task('caught', { fail: 'no' }, { handleRejection: false }), { createPromise: true })
        .catch(() => {});
      console.log(await scheduler.addTask(task('a', { value: 'answer' }), { createPromise: true }));
      await scheduler.shutdown();`,
    );
    expect(outcome).toEqual({ code: 0, stdout: 'answer\n', stderr: '' });
  });

  test('hears of each unawaited failure as one unhandled rejection with handleRejection false', async () => {
    const outcome = await runProgram(
      { ...mode, maxThreads: 1 },
      `process.on('unhandledRejection', (error) => console.log(error.message));
      const loud = (fail) => task(fail, { fail }, { handleRejection: false });
      scheduler.addTask(loud('no promise'));
      scheduler.addTask(loud('promise'), { createPromise: true });
      scheduler.addTasks([loud('batch')]);
      await scheduler.shutdown();`,
    );
    expect(outcome.stdout.trim().split('\n').sort()).toEqual(['batch', 'no promise', 'promise']);
  });
});
