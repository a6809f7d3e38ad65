/** Loads one of Node's modules where it is needed. Importing those that few programs need would add 10 ms to every start. */
export const builtin: typeof process.getBuiltinModule = (id: string) => process.getBuiltinModule(id) as never;

/** A program with inline pools alone never loads it. */
export const threads = (): typeof import('node:worker_threads') => builtin('node:worker_threads');
