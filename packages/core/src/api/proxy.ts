import type { TaskOptions } from '../base/options/task-options.ts';

type Run = (payload: unknown, options: TaskOptions) => Promise<unknown>;

/** An object with a method for any name, which runs a task with that `fn`. */
export function proxyOf(run: Run): object {
  const methodFor = (fn: string): Run => {
    const plain = { fn };
    return (payload, options) => run(payload, typeof options === 'object' ? { ...options, fn } : plain);
  };
  return new Proxy({} as Record<string | symbol, unknown>, {
    get(methods, name) {
      // Awaiting it, or writing it as JSON, must run no task.
      if (typeof name === 'string' && name !== 'then' && name !== 'toJSON') methods[name] ??= methodFor(name);
      return methods[name];
    },
  });
}
