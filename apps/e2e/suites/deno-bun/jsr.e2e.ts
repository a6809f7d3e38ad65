import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { inEveryMode, RAN_EVERYWHERE, typedWorker } from '../../support/every-mode.ts';
import { installProject, type Project } from '../../support/install.ts';
import { findProgram } from '../../support/programs.ts';
import { REPOSITORY, writeSnippets } from '../../support/snippets.ts';

const JSR = join(REPOSITORY, 'packages/jsr');
const read = (path: string) => readFileSync(join(JSR, path), 'utf8');

let project: Project;

beforeAll(async () => {
  project = await installProject();
  const files = ['deno.json', ...globSync('*.ts', { cwd: JSR })];
  project.write({
    ...Object.fromEntries(files.map((name) => [name, read(name)])),
    'app/typed.ts': typedWorker({ hasEnum: true }).replace('fyflow-scheduler', '@fyflow/scheduler/worker'),
    'app/modes.js': `import * as fyflow from '../mod.ts';${inEveryMode("'./app/typed.ts'", ['inline', 'thread'])}`,
  });
});

afterAll(() => project?.remove());

test('deno publish accepts the package', async () => {
  const { stderr } = await execa(findProgram('deno'), ['publish', '--dry-run', '--allow-dirty'], { cwd: JSR });
  expect(stderr).toContain('Dry run complete');
});

test('it has the version of the npm package, and asks for that version', () => {
  const { version } = JSON.parse(read('../fyflow-scheduler/package.json'));
  expect(JSON.parse(read('deno.json'))).toMatchObject({
    version,
    imports: { 'fyflow-scheduler': `npm:fyflow-scheduler@^${version}` },
  });
});

test('on Deno it runs a .ts worker inline and on a thread', async () => {
  const { stdout } = await project.run(findProgram('deno'), ['run', '--allow-read', 'app/modes.js']);
  expect(JSON.parse(stdout)).toEqual({ inline: RAN_EVERYWHERE.inline, thread: RAN_EVERYWHERE.thread });
});

test.each(['node24', 'bun'] as const)('on %s it throws an error that points at npm', async (runtime) => {
  const failure = await project.run(findProgram(runtime), ['app/modes.js']).catch((error) => error);
  expect(failure.exitCode).toBe(1);
  expect(failure.stderr).toMatch(/^error: @fyflow\/scheduler from JSR is for Deno.*npm install fyflow-scheduler$/im);
});

test('the example of its README runs', async () => {
  writeSnippets('packages/jsr/README.md', join(project.folder, 'app'));
  expect((await project.run(findProgram('deno'), ['run', '--allow-read', 'app/main.ts'])).stdout).toBe('49');
});
