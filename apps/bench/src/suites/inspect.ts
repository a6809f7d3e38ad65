import type { Suite } from '../harness/suite.ts';
import { inspecting } from '../measures/inspecting.ts';

export const inspect: Suite = {
  name: 'inspect',
  rows: (['their pool', 'their keys'] as const).map((heldBy) => ({
    name: `held by ${heldBy}`,
    ours: inspecting(heldBy),
    target: { atMost: 20 },
  })),
};
