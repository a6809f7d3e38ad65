/** The pools that `inEveryMode` makes, and where each one's task must have run. */
export const RAN_EVERYWHERE = { inline: '49 here', thread: '49 in a thread', process: '49 in a process' };

/** The body of a worker's `run(n)`, which needs `threads`, the module `node:worker_threads`. */
export const SQUARE = `return [n * n, process.pid, threads.isMainThread];`;

export const WORKER = `import * as threads from 'node:worker_threads';
  import { BaseWorker } from 'fyflow-scheduler';
  export default class extends BaseWorker { run(n) { ${SQUARE} } }`;

/** `enum` cannot be merely stripped, so it shows that a compiler was at work. */
export function typedWorker({ hasEnum }: { hasEnum: boolean }): string {
  return `${hasEnum ? 'enum Unused { Member }' : ''}\n${WORKER.replace('run(n)', 'run(n: number): unknown[]')}`;
}

/**
 * Code, valid as a script or a module, that runs one task under a limit in each kind of pool and prints where it ran.
 * It needs `fyflow`. `worker` is an expression.
 */
export function inEveryMode(worker: string, modes = Object.keys(RAN_EVERYWHERE)): string {
  return `(async () => {
    const ran = {};
    for (const mode of ${JSON.stringify(modes)}) {
      const options = { groups: ['one'], requeueFailedTasks: false, ...(mode === 'inline' ? { inline: true } : { isolation: mode }) };
      const pools = { square: new fyflow.WorkerManager(${worker}, options) };
      const scheduler = new fyflow.FyflowScheduler(pools, { one: new fyflow.ConcurrentLimitGroup(1) });
      ran[mode] = await scheduler.run('square', 7).then(
        ([square, pid, isMain]) => square + (pid !== process.pid ? ' in a process' : isMain ? ' here' : ' in a thread'),
        (error) => error.message,
      );
    }
    console.log(JSON.stringify(ran));
  })();`;
}

export const IMPORT = "import * as fyflow from 'fyflow-scheduler';";
export const REQUIRE = "const fyflow = require('fyflow-scheduler');";
