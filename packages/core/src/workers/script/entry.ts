// What a task calls in its worker, and what may come back.
import { show } from '../../base/check.ts';
import type { WorkerInterface } from './base-worker.ts';
import type { ContextSource } from './context.ts';

export type Entry = WorkerInterface['run'];

/** Where the worker of a module keeps its functions. */
export const FUNCTIONS: unique symbol = Symbol.for('fyflow.functions');

export function unknownFunction(fn: string | undefined, known: Iterable<string>, taskId: string): TypeError {
  const what = fn === undefined ? 'The module has no default export' : `Unknown function ${show(fn)}`;
  return Object.assign(new TypeError(`${what}. Give one of these as fn: ${[...known].join(', ')}`), {
    code: 'ERR_UNKNOWN_FUNCTION',
    taskId,
  });
}

export function entryOf(instance: WorkerInterface, run: { fn: string | undefined; taskId: string }): Entry {
  const { fn } = run;
  if (fn === undefined) return instance.run;
  const functions = (instance as { [FUNCTIONS]?: Map<string, Entry> })[FUNCTIONS];
  if (functions === undefined)
    throw new TypeError(`fn ${show(fn)} needs a pool of functions, from WorkerManager.module or expose({ ... })`);
  const entry = functions.get(fn);
  if (entry === undefined) throw unknownFunction(fn, functions.keys(), run.taskId);
  return entry;
}

// What `Piscina.move` returns has these.
const MOVED_VALUE = Symbol.for('Piscina.valueOf');
const MOVED_BUFFERS = Symbol.for('Piscina.transferable');

/** Throws for a generator, whose work would be done after its task, outside every limit. */
export function resultOf(outcome: object, source: ContextSource): unknown {
  const fields = outcome as Record<symbol, unknown>;
  if ('next' in outcome && /^(Async)?Generator$/.test(fields[Symbol.toStringTag] as string))
    throw new TypeError(`Task "${source.taskId}" returned a generator: run it with scheduler.stream()`);
  if (!(MOVED_VALUE in outcome)) return outcome;
  source.moveWithResult([fields[MOVED_BUFFERS] as object].flat());
  return fields[MOVED_VALUE];
}
