// A process with stuck work. It lives for as long as its channel to the test does.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createInspectorHandler, serveInspector } from '@fyflow/inspector';
import { redisStore } from '@fyflow/redis';
import {
  ConcurrentLimitGroup,
  FyflowScheduler,
  KeyedConcurrentLimitGroup,
  RateLimitGroup,
  RetryAfterError,
  WorkerManager,
} from 'fyflow-scheduler';
import { Redis } from 'ioredis';

const { mountAt, redis } = JSON.parse(process.argv[2]);
const MARKUP = '<img src=x onerror=alert(1)>';

const jobs = {
  hang: () => new Promise(() => {}),
  answer: () => 'secret result',
  refuse: () => Promise.reject(new RetryAfterError(600_000)),
  fail: () => Promise.reject(Object.assign(new Error(`error ${MARKUP}`), { body: 'secret field' })),
};
const pool = (groups) => WorkerManager.inline(({ job }) => jobs[job](), { maxConcurrentTasks: 8, groups });
const scheduler = new FyflowScheduler(
  { api: pool(['tenant']), llm: pool(['tokens']), plain: pool([]) },
  {
    tenant: new KeyedConcurrentLimitGroup(1),
    tokens: new RateLimitGroup([{ limit: 30, windowMs: 60_000 }]),
    sockets: new ConcurrentLimitGroup(40, { adaptive: true }),
    ...(redis && { db: new ConcurrentLimitGroup(5, { id: 'db', store: redisStore(new Redis(redis)) }) }),
  },
);
const run = (name, job, options) => scheduler.run(name, { job, text: 'secret payload' }, options).catch(() => {});

const commands = {
  hang() {
    run('api', 'hang', { id: 'hung-call', limitKey: 'acme', meta: { request: 'r-17' } });
    for (let n = 0; n < 50; n++) run('api', 'answer', { id: `call-${n}`, limitKey: 'acme' });
    run('llm', 'refuse');
  },
  answer: () => run('plain', 'answer'),
  async markup() {
    run('api', 'hang', { id: `id ${MARKUP}`, limitKey: `key ${MARKUP}`, meta: { note: `meta ${MARKUP}` } });
    run('api', 'answer', { id: `next ${MARKUP}`, limitKey: `key ${MARKUP}` });
    await run('plain', 'fail');
  },
};

let url;
if (mountAt) {
  const inspector = createInspectorHandler(scheduler, { allowedHosts: ['insecure.test'] });
  const server = createServer((request, response) =>
    request.url.startsWith(`${mountAt}?`) ? inspector(request, response) : response.writeHead(404).end(),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  process.on('disconnect', () => server.close());
  url = `http://insecure.test:${server.address().port}${mountAt}?token=${inspector.token}`;
} else ({ url } = await serveInspector(scheduler));

process.on('message', async (command) => {
  await commands[command]();
  process.send('done');
});
process.send(url);
