import { existsSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { LIBRARY_URL } from '../../../fyflow-scheduler/test/support/harness.ts';

/** Starts a program, in a process group of its own, that has a `scheduler` with one pool named `work`. */
export function startHost(worker: string, options: object, code: string, flags: string[] = [], env = {}) {
  const program = `import { FyflowScheduler, WorkerManager } from ${JSON.stringify(LIBRARY_URL)};
    const scheduler = new FyflowScheduler({ work: new WorkerManager(${JSON.stringify(worker)}, ${JSON.stringify(options)}) });
    ${code}`;
  const host = execa(process.execPath, [...flags, '--input-type=module', '--eval', program], {
    detached: true,
    env,
    reject: false,
  });
  onTestFinished(() => {
    host.kill('SIGKILL');
  });
  return host;
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container, nothing may ever reap an orphan that has ended.
    return !(existsSync('/proc') && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')));
  } catch {
    return false;
  }
}
