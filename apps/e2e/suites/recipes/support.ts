import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { writeSnippets } from '../../support/snippets.ts';

/** The files of a page in a folder of their own, and a way to run them that leaves nothing behind. */
export function recipe(page: string) {
  const folder = writeSnippets(page);
  onTestFinished(() => rmSync(folder, { recursive: true }));

  function run(args: string[], settings: Record<string, string | number>) {
    const env = Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, String(value)]));
    // Nothing is inherited, so that no key or proxy of the machine reaches the program.
    const program = execa(process.execPath, args, { cwd: folder, env, extendEnv: false, reject: false });
    onTestFinished(async () => {
      program.kill('SIGKILL');
      await program;
    });
    return program;
  }

  return { folder, run };
}

/** Serves on a free loopback port until the test ends, and returns the origin. */
export async function serve(listener: RequestListener): Promise<string> {
  // A server that closes an idle connection just as it is reused would add failures of its own.
  const server = createServer({ keepAliveTimeout: 300_000 }, listener).listen(0, '127.0.0.1');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** The most that any window holds of these arrivals, which are in order of time. */
export function fullestWindow<T extends { at: number }>(arrivals: T[], windowMs: number, weigh = (_: T) => 1): number {
  let [oldest, held, most] = [0, 0, 0];
  for (const arrival of arrivals) {
    held += weigh(arrival);
    while (arrivals[oldest].at + windowMs <= arrival.at) held -= weigh(arrivals[oldest++]);
    most = Math.max(most, held);
  }
  return most;
}

export function parseLines(text: string): any[] {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
