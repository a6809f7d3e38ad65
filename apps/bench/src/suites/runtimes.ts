import { execFileSync } from 'node:child_process';
import { onThreads } from '../drivers/fyflow.ts';
import { compiled } from '../harness/compiled.ts';
import { type Contestant, idOf, type Suite } from '../harness/suite.ts';
import type { Outcome } from '../harness/tournament.ts';
import { throughput } from '../measures/throughput.ts';
import { noops } from '../work/workloads.ts';

const RUNTIMES = {
  Deno: [process.env.FYFLOW_DENO ?? 'deno', 'run', '--allow-all', '--v8-flags=--expose-gc'],
  Bun: [process.env.FYFLOW_BUN ?? 'bun', '--expose-gc'],
} as const;

/** The same contestant in another runtime. Node's trial process starts that runtime on the same trial. */
function elsewhere(runtime: keyof typeof RUNTIMES, onNode: Contestant): Contestant {
  const contestant: Contestant = {
    ...onNode,
    name: `${onNode.name}, on ${runtime}`,
    async measure() {
      if (runtime in globalThis) return onNode.measure();
      const [command, ...flags] = RUNTIMES[runtime];
      const args = [...flags, compiled('trial.js'), runtimes.name, idOf(contestant)];
      const printed = execFileSync(command, args, { encoding: 'utf8' });
      const outcome: Outcome = JSON.parse(printed.slice(printed.lastIndexOf('\n')));
      if ('failure' in outcome) throw new Error(outcome.failure);
      return outcome;
    },
  };
  return contestant;
}

/** Needs `deno` and `bun` on PATH, or their paths in `FYFLOW_DENO` and `FYFLOW_BUN`. */
export const runtimes: Suite = {
  name: 'runtimes',
  rows: (['addTasks', 'run'] as const).map((call) => {
    const ours = throughput(noops(50_000), onThreads(call));
    return { name: `no-op, ${call}`, ours, beside: [elsewhere('Deno', ours), elsewhere('Bun', ours)] };
  }),
};
