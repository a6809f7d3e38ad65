import type { TaskWorkerContext } from 'fyflow-scheduler';
import { type Branch, childrenOf, type Numbered } from './jobs.ts';

/** Our side of the `branch` job: the task submits its children itself. */
export function spawnChildren(branch: Branch, context: TaskWorkerContext): Numbered {
  for (const payload of childrenOf(branch)) {
    context.spawnTask({ id: `branch-${payload.n}`, workerType: 'pool-0', payload });
  }
  return { n: branch.n };
}
