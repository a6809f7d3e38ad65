import { inline, type Setup } from '../drivers/fyflow.ts';
import type { Row, Suite } from '../harness/suite.ts';
import { emptying } from '../measures/cancelling.ts';
import { instants } from '../work/workloads.ts';
import { versus } from './versus.ts';

/** Scattered by a hash of the task's number, so that every run sees the same ones. */
const priorities = (label: string, bits: number): Setup => ({
  label,
  task: ({ n }) => ({ priority: Math.imul(n, 0x9e3779b1) >>> (32 - bits) }),
});

const prioritised = (label: string, bits: number, share: number): Row =>
  versus(label, instants(1_000_000), inline('run', priorities(label, bits)), [inline('run')], share);

export const control: Suite = {
  name: 'control',
  isDefault: true,
  rows: [
    ...(['cancelAll', 'cancel by id', 'one signal'] as const).map((ending) => ({
      name: `cancelling: ${ending}`,
      ours: emptying(100_000, ending),
      rivals: [emptying(100_000, 'running them')],
      target: { ratio: 1 },
    })),
    prioritised('16 random priorities', 4, 0.7),
    prioritised('all priorities different', 30, 0.4),
  ],
};
