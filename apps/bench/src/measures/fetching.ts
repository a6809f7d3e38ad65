import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { LimiterOptions } from 'fyflow-scheduler';
import { compiled } from '../harness/compiled.ts';
import type { Contestant } from '../harness/suite.ts';

const CALLERS = 16;
const REQUESTS = 20_000;

/** Against a server in another process that answers at once. With no options it is the platform's own `fetch`. */
export function fetchRate(name: string, options?: LimiterOptions): Contestant {
  return {
    work: `small requests, ${CALLERS} at once`,
    name,
    unit: 'tasks/s',
    async measure() {
      const server = spawn(process.execPath, [compiled('plain-server.js')], { stdio: ['ignore', 'pipe', 'inherit'] });
      process.on('exit', () => server.kill('SIGKILL'));
      const url = `http://127.0.0.1:${Number(await once(server.stdout, 'data'))}/`;
      const send = options ? (await import('fyflow-scheduler')).createLimiter(options).fetch : fetch;
      const rate = async (): Promise<number> => {
        const start = performance.now();
        const caller = async (): Promise<void> => {
          for (let n = 0; n < REQUESTS / CALLERS; n++) assert.deepEqual(await (await send(url)).json(), { ok: true });
        };
        await Promise.all(Array.from({ length: CALLERS }, caller));
        return (1000 * REQUESTS) / (performance.now() - start);
      };
      await rate();
      return { value: await rate() };
    },
  };
}
