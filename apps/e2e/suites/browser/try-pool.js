/** The outcome of one task on this pool, or the error with which the pool gives up. Runs in a page. */
export async function tryPool({ FyflowScheduler }, pool, payload) {
  const scheduler = new FyflowScheduler({ pool });
  const gaveUp = new Promise((resolve) => {
    pool.addEventListener('worker.restart_limit_exceeded', ({ detail }) => resolve({ gaveUp: `${detail.error}` }));
  });
  const outcome = await Promise.race([scheduler.run('pool', payload).then((result) => ({ result })), gaveUp]);
  await scheduler.shutdown();
  return outcome;
}
