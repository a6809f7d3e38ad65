import { afterAll, beforeAll, expect, test } from 'vitest';
import { installProject, type Project } from '../../support/install.ts';
import { promisedLines, readRepositoryFile, snippetsOf, writeSnippets } from '../../support/snippets.ts';
import { documentedRedis } from './stage.ts';

const MANUAL = 'docs/shared-limits.md';
let project: Project;

beforeAll(async () => {
  const { ioredis, redis } = JSON.parse(readRepositoryFile('apps/e2e/package.json')).devDependencies;
  project = await installProject({
    packages: ['fyflow-scheduler', '@fyflow/redis'],
    extra: { ioredis, redis },
    manager: 'pnpm',
  });
});
afterAll(() => project.remove());

const run = async () => project.run(process.execPath, ['main.js'], { REDIS_URL: (await documentedRedis(MANUAL)).url });

test.each([MANUAL, 'packages/redis/README.md'])('the program of %s prints what it says, and ends', async (page) => {
  writeSnippets(page, project.folder);
  expect(await run()).toMatchObject({ stdout: promisedLines(snippetsOf(page)[0].code).join('\n'), stderr: '' });
});

test.each([
  ['ioredis', "new (await import('ioredis')).Redis(process.env.REDIS_URL)", 'quit'],
  ['node-redis', "await (await import('redis')).createClient({ url: process.env.REDIS_URL }).connect()", 'close'],
])('a program that closes its client of %s, and nothing else, ends', async (_, client, close) => {
  project.write({
    'main.js': `
      import { redisStore } from '@fyflow/redis';
      import { ConcurrentLimitGroup, FyflowScheduler, WorkerManager } from 'fyflow-scheduler';
      const client = ${client};
      const g = new ConcurrentLimitGroup(1, { id: 'g', store: redisStore(client) });
      console.log(await new FyflowScheduler({ work: WorkerManager.inline(() => 'ran', { groups: ['g'] }) }, { g }).run('work'));
      await client.${close}();`,
  });
  expect(await run()).toMatchObject({ stdout: 'ran' });
});
