/** What a task fails with when a value of it cannot cross to another thread. */
export function cloneError(what: string, cause: unknown): Error {
  const error = new TypeError(`The ${what} could not be cloned: ${(cause as Error | undefined)?.message}`, { cause });
  return Object.assign(error, { name: 'DataCloneError' });
}

/** Refuses at the call a config that no thread could be sent. */
export function checkConfig(config: unknown, clone: (value: unknown) => unknown = structuredClone): void {
  try {
    clone(config);
  } catch (error) {
    throw cloneError('config', error);
  }
}
