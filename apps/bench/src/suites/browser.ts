import type { Row, Suite } from '../harness/suite.ts';
import { inChromium } from '../measures/in-chromium.ts';

function row(name: string, isIsolated: boolean, ratio: number, perWorker?: number): Row {
  const setting = perWorker ? `${perWorker} a worker` : 'defaults';
  return {
    name,
    ours: inChromium(isIsolated, `fyflow run, ${setting}`, { library: 'fyflow', perWorker }),
    rivals: [
      inChromium(isIsolated, 'comlink, all at once', { library: 'comlink' }),
      inChromium(isIsolated, 'comlink, fed 512', { library: 'comlink', feed: 512 }),
      inChromium(isIsolated, 'workerpool, kept, fed 512', { library: 'workerpool', feed: 512 }),
    ],
    target: { ratio },
  };
}

export const browser: Suite = {
  name: 'browser',
  rows: [
    row('no-op, isolated page', true, 3),
    row('no-op, plain page', false, 1),
    // Without shared memory, only more slots let a worker hold as many tasks as Comlink gives it.
    row('no-op, plain page, pipelined', false, 1, 256),
  ],
};
