import type { TaskWorkerContext } from 'fyflow-scheduler';

export async function* count(to: number): AsyncGenerator<number> {
  for (let n = 0; n < to; n++) yield n;
}

/** Makes this many calls in all, itself included, and counts them. */
export async function split(calls: number, context: TaskWorkerContext): Promise<number> {
  const halves = [Math.floor((calls - 1) / 2), Math.ceil((calls - 1) / 2)].filter((half) => half > 0);
  const counts = await Promise.all(halves.map((half) => context.run('jobs', half, { fn: 'split' })));
  return counts.reduce((sum, count) => sum + count, 1);
}
