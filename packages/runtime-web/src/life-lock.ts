/** Takes a lock that the browser releases when this worker has stopped. A page that is not a secure context has none. */
export function holdLifeLock(): Promise<string | undefined> {
  return new Promise<string>((resolve, reject) => {
    const name = `fyflow-worker-${crypto.randomUUID()}`;
    navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(reject);
  }).catch(() => undefined);
}

/** Resolves once the worker that holds this lock has stopped. */
export async function whenReleased(lock: string): Promise<void> {
  // It is refused only if the page itself is going away.
  await navigator.locks.request(lock, () => {}).catch(() => {});
}
