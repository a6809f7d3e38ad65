import { spawn } from 'node:child_process';
import type { Connection } from '../drivers/bullmq.ts';

/** On a free loopback port until this process ends. It writes nothing, so that no disk is measured. */
export async function startRedis(): Promise<Connection> {
  const host = '127.0.0.1';
  const port = await (await import('get-port')).default({ host });
  const args = ['--bind', host, '--port', String(port), '--save', '', '--dbfilename', `unused-${port}.rdb`];
  const server = spawn(process.env.FYFLOW_REDIS ?? 'redis-server', args, { stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => server.kill('SIGKILL'));
  let log = '';
  await new Promise<void>((resolve, reject) => {
    server.on('exit', () => reject(new Error(`redis-server ended: ${log}`)));
    server.stdout.on('data', (text) => {
      log += text;
      if (log.includes('Ready to accept connections')) resolve();
    });
  });
  return { host, port };
}
