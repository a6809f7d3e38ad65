import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { FyflowTask } from 'fyflow-scheduler';
import { onTestFinished, vi } from 'vitest';
import { LIBRARY_URL } from '../support/harness.ts';

export const range = (length: number) => Array.from({ length }, (_, index) => index);

export const taskOf = (id: string, payload?, options = {}) =>
  new FyflowTask({ id, workerType: 'work', payload, ...options });

/** Stops the host's clock and timers but not its event loop, so that real threads go on working. */
export function stopClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance', 'Date'] });
  onTestFinished(() => {
    vi.useRealTimers();
  });
}

/** Moves the stopped clock, and lets the scheduler act on it. */
export async function advance(ms: number) {
  await vi.advanceTimersByTimeAsync(ms);
  await setImmediate();
}

/** Waits for something that has no event, such as a number that a thread shares. Leaves the clock alone. */
export async function until(isTrue: () => unknown) {
  let hasEnded = false;
  onTestFinished(() => {
    hasEnded = true;
  });
  while (!isTrue() && !hasEnded) await setImmediate();
}

/** Jumps the stopped clock from timer to timer while no worker is on its way up or down, until the promise settles. */
export async function skipWaits<T>(pool, promise: Promise<T>): Promise<T> {
  let isSettled = false;
  const settle = () => {
    isSettled = true;
  };
  promise.then(settle, settle);
  await until(() => {
    const isActive = [...pool.getAllWorkerStatuses().values()].some(({ state }) => /initializing|busy/.test(state));
    if (!isSettled && !isActive) vi.advanceTimersByTime(10);
    return isSettled;
  });
  return promise;
}

/** Writes a file into a folder that goes when the test ends, and returns its path. */
export function tempFile(name: string, text: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'fyflow-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Runs a module in a process of its own, with the library as `fyflow`. `code` is null if it had to be killed. */
export function runProgram(source: string): Promise<{ code: unknown; lines: string[]; stderr: string }> {
  const file = tempFile('main.mjs', `import * as fyflow from ${JSON.stringify(LIBRARY_URL)};\n${source}`);
  return new Promise((resolve) => {
    execFile(process.execPath, [file], { timeout: 20_000 }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, lines: stdout.split('\n').filter(Boolean), stderr }),
    );
  });
}
