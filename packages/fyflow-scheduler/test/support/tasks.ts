import { FyflowTask } from 'fyflow-scheduler';

export const range = (length: number) => Array.from({ length }, (_, index) => index);

export const perSecond = (limit: number) => [{ limit, windowMs: 1000 }];

/** A task for the pool named `work`. */
export function taskOf(id: string, payload?: unknown, options = {}) {
  return new FyflowTask<any>({ id, workerType: 'work', payload, ...options });
}
