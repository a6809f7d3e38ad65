import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { installProject, type Project } from '../../support/install.ts';
import { ownRedis } from '../../support/redis.ts';
import { promisedLines, readRepositoryFile, snippetsOf, writeSnippets } from '../../support/snippets.ts';

const MANUAL = 'docs/distributed.md';
let project: Project;

beforeAll(async () => {
  const { bullmq, ioredis } = JSON.parse(readRepositoryFile('apps/e2e/package.json')).devDependencies;
  project = await installProject({ packages: ['fyflow-scheduler', '@fyflow/bullmq'], extra: { bullmq, ioredis } });
});
afterAll(() => project.remove());

/** Writes a page's files, starts Redis with the manual's command, and returns a way to run them against it. */
async function follow(page: string) {
  writeSnippets(page, project.folder);
  const { connection } = await ownRedis(/^redis-server (.+)$/m.exec(readRepositoryFile(MANUAL))[1].split(' '));
  return (file: string) => project.run(process.execPath, [file], { REDIS_URL: `redis://127.0.0.1:${connection.port}` });
}

function promisedBy(page: string): string[] {
  return snippetsOf(page).flatMap(({ code }) => promisedLines(code));
}

test("the manual's producer prints what it says, and its node ends on SIGTERM", async () => {
  const run = await follow(MANUAL);
  const node = run('node.js');
  onTestFinished(async () => {
    node.kill('SIGKILL');
    await node.catch(() => {});
  });
  const { stdout } = await run('producer.js');
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(['first hashing', ...promisedBy(MANUAL)]));
  process.kill(node.pid, 'SIGTERM');
  expect(await node).toMatchObject({ exitCode: 0, stderr: '' });
});

test("the package's README prints what it says, and ends", async () => {
  const page = 'packages/bullmq/README.md';
  const run = await follow(page);
  expect(await run('main.js')).toMatchObject({ stdout: promisedBy(page).join('\n'), stderr: '' });
});
