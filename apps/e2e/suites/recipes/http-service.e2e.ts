import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { recipe } from './support.ts';

/** Takes far longer than any test. */
const ENDLESS = 1e14;

/** The service with one thread, and so with four places in its queue. */
async function startService(settings = {}) {
  const env = { PORT: 0, THREADS: 1, TIMEOUT_MS: 170_000, SHUTDOWN_MS: 170_000, ...settings };
  const program = recipe('docs/recipes/http-service.md').run(['server.js'], env);
  const lines = createInterface(program.stdout)[Symbol.asyncIterator]();
  const origin = (await lines.next()).value;

  function ask(below) {
    const client = new AbortController();
    const answer = fetch(`${origin}/primes/${below}`, { signal: client.signal }).then(
      async (response) => ({
        status: response.status,
        retryAfter: response.headers.get('retry-after'),
        ...(await response.json()),
      }),
      (error) => error.cause?.code ?? error.name,
    );
    return Object.assign(answer, { leave: () => client.abort() });
  }

  const reaches = (stats) =>
    expect.poll(async () => (await fetch(`${origin}/stats`)).json(), { timeout: 60_000 }).toMatchObject(stats);

  return {
    origin,
    ask,
    reaches,
    async occupy() {
      const endless = ask(ENDLESS);
      await reaches({ running: 1 });
      return { endless };
    },
    async stop() {
      program.kill('SIGTERM');
      expect((await lines.next()).value).toBe('Stopping');
    },
    endsCleanly: () => expect(program).resolves.toMatchObject({ exitCode: 0, stderr: '' }),
  };
}

test('answers each client with its own result, and refuses what is not a number', async () => {
  const { ask } = await startService({ THREADS: 2 });
  const answers = await Promise.all([10, 100, 1000, 100_000, '-1', 'ten'].map(ask));
  expect(answers.map(({ status, count }) => count ?? status)).toEqual([4, 25, 168, 9592, 404, 404]);
});

test('answers 503 beyond its queue, and serves the queue once the client that held the thread has gone', async () => {
  const { ask, occupy, reaches } = await startService();
  const { endless } = await occupy();
  const queued = [100, 100, 100, 100].map(ask);
  await reaches({ queued: 4 });
  expect(await ask(100)).toEqual({ status: 503, retryAfter: '1', error: 'QueueFullError' });
  endless.leave();
  for (const answer of queued) expect(await answer).toMatchObject({ status: 200, count: 25 });
  await reaches({ queued: 0, running: 0, done: 4, failed: 1 });
});

test('a client that leaves while it waits frees its place, and its work never runs', async () => {
  const { ask, occupy, reaches } = await startService();
  const { endless } = await occupy();
  const waiting = ask(ENDLESS);
  await reaches({ queued: 1 });
  waiting.leave();
  await reaches({ queued: 0, running: 1, failed: 1 });
  endless.leave();
  expect(await ask(100)).toMatchObject({ count: 25 });
});

test('work that takes too long gets 503, and the thread serves again', async () => {
  const { ask } = await startService({ TIMEOUT_MS: 3000 });
  expect(await ask(ENDLESS)).toMatchObject({ status: 503, error: 'TimeoutError' });
  expect(await ask(100)).toMatchObject({ count: 25 });
});

test('on SIGTERM it takes no new client, answers those that it has, and exits', async () => {
  const { origin, ask, occupy, reaches, stop, endsCleanly } = await startService();
  const { endless } = await occupy();
  const accepted = ask(1000);
  await reaches({ queued: 1 });
  const dial = () => connect(Number(new URL(origin).port), '127.0.0.1');
  const dawdler = dial().on('error', () => {});
  onTestFinished(() => void dawdler.destroy());
  await new Promise((resolve) => dawdler.write('GET /stats HTTP/1.1\r\n', resolve));
  await stop();
  await expect(once(dial(), 'connect')).rejects.toMatchObject({ code: 'ECONNREFUSED' });
  endless.leave();
  expect(await accepted).toMatchObject({ status: 200, count: 168 });
  await endsCleanly();
});

test('at the deadline of a SIGTERM the clients that are left get 503, and it exits', async () => {
  const { ask, occupy, reaches, stop, endsCleanly } = await startService({ SHUTDOWN_MS: 200 });
  const answers = [(await occupy()).endless, ask(100)];
  await reaches({ queued: 1 });
  await stop();
  for (const answer of answers) expect(await answer).toMatchObject({ status: 503, error: 'CancelledError' });
  await endsCleanly();
});
