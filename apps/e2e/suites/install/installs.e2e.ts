import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { IMPORT, inEveryMode, RAN_EVERYWHERE, REQUIRE, WORKER } from '../../support/every-mode.ts';
import { installProject, Project } from '../../support/install.ts';
import { REPOSITORY, readRepositoryFile } from '../../support/snippets.ts';

function forThisTest(project: Project): Project {
  onTestFinished(() => project.remove());
  return project;
}

async function expectEveryPoolToRun(project: Project) {
  project.write({
    'worker.mjs': WORKER.replace('fyflow-scheduler', 'fyflow-scheduler/worker'),
    'main.mjs': `${IMPORT} import { recordTrace } from 'fyflow-scheduler/trace'; ${inEveryMode("'./worker.mjs'")}`,
    'main.cjs': REQUIRE + inEveryMode("'./worker.mjs'"),
  });
  for (const main of ['main.mjs', 'main.cjs']) {
    expect(JSON.parse((await project.run(process.execPath, [main])).stdout)).toEqual(RAN_EVERYWHERE);
  }
}

test.each(['npm', 'pnpm'] as const)('the tarballs install with %s, and every kind of pool runs', async (manager) => {
  await expectEveryPoolToRun(forThisTest(await installProject({ manager })));
});

test('the meta-package brings in no package but our own', async () => {
  const { folder } = forThisTest(await installProject());
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
  expect(Object.keys(packages).map((path) => path.replace('node_modules/', ''))).toEqual([
    ...['', '@fyflow/core', '@fyflow/limits', '@fyflow/runtime-node', '@fyflow/runtime-web', 'fyflow-scheduler'],
  ]);
});

test('core plus limits alone run inline pools, and name the package to install for threads', async () => {
  const project = forThisTest(await installProject({ packages: ['@fyflow/core', '@fyflow/limits'] }));
  project.write({
    'fyflow.js': "export * from '@fyflow/core'; export * from '@fyflow/limits';",
    'worker.js': WORKER.replace('fyflow-scheduler', '@fyflow/core/worker'),
    'main.js': `import * as fyflow from './fyflow.js'; ${inEveryMode("'./worker.js'", ['inline'])}`,
    'threads.js': "import { WorkerManager } from '@fyflow/core'; new WorkerManager('./worker.js');",
  });
  expect(readdirSync(join(project.folder, 'node_modules/@fyflow'))).toEqual(['core', 'limits']);
  const { stdout } = await project.run(process.execPath, ['main.js']);
  expect(JSON.parse(stdout)).toEqual({ inline: RAN_EVERYWHERE.inline });
  await expect(project.run(process.execPath, ['threads.js'])).rejects.toThrow('@fyflow/runtime-node');
});

test("the root package, which git installs, has the meta-package's version and entries", () => {
  const manifest = (folder: string) => JSON.parse(readRepositoryFile(folder, 'package.json'));
  const { exports, version, engines } = manifest('packages/fyflow-scheduler');
  // As text, because the order of conditions matters.
  expect(JSON.stringify(manifest('.').exports)).toBe(JSON.stringify(exports));
  expect(manifest('.')).toMatchObject({ version, engines });
});

test('npm installs the last commit from a git URL, and every kind of pool runs', { timeout: 400_000 }, async () => {
  const project = forThisTest(new Project());
  project.write({ 'package.json': '{ "private": true }' });
  const { stdout: commit } = await execa('git', ['rev-parse', 'HEAD'], { cwd: REPOSITORY });
  const specifier = `fyflow-scheduler@git+${pathToFileURL(REPOSITORY).href.replace(/\/$/, '')}#${commit}`;
  await project.run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', specifier], {}, 360_000);
  await expectEveryPoolToRun(project);
});
