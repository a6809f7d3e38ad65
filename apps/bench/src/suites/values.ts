// What one small value costs, there and back. One thread, so that the host has a core to itself.
import { onThreads } from '../drivers/fyflow.ts';
import { piscinaOnOneThread } from '../drivers/thread-peers.ts';
import type { Row, Suite } from '../harness/suite.ts';
import { echoRate } from '../measures/echo.ts';

const oneThread = onThreads('run', { label: 'one thread', pool: { maxThreads: 1 } });
const itself = (n: number) => n;

const row = (name: string, valueFor: (n: number) => unknown, ratio = 2): Row => ({
  name,
  ours: echoRate(name, valueFor, oneThread),
  rivals: piscinaOnOneThread.map((rival) => echoRate(name, valueFor, rival)),
  target: { ratio },
});

export const values: Suite = {
  name: 'values',
  rows: [
    row('numbers', itself, 12),
    row('short strings', (n) => `item number ${n}`),
    row('64-byte typed arrays', (n) => new Uint8Array(64).fill(n), 8),
    row('objects with a date', (n) => ({ n, at: new Date(n) }), 6),
    row('small maps of bigints', (n) => new Map([['n', BigInt(n)]])),
    {
      name: 'numbers, two threads against one',
      ours: echoRate('numbers', itself, onThreads('run')),
      rivals: [echoRate('numbers', itself, oneThread)],
      target: { ratio: 1 },
    },
  ],
};
