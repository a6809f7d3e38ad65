/** Loads one of Node's modules where it is needed. Importing those that few programs need would add 10 ms to every start. */
export const builtin: typeof process.getBuiltinModule = (id: string) => process.getBuiltinModule(id) as never;
