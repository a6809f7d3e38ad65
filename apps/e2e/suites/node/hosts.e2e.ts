import { once } from 'node:events';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { IMPORT, inEveryMode, RAN_EVERYWHERE, REQUIRE, SQUARE, typedWorker, WORKER } from '../../support/every-mode.ts';
import { installProject, Project } from '../../support/install.ts';
import { findProgram } from '../../support/programs.ts';

let project: Project;

beforeAll(async () => {
  project = await installProject({ extra: { tsx: '^4', esbuild: '^0.28' }, prefix: 'fyflow café 100% ' });
  project.write({
    'worker.js': WORKER,
    'worker.cjs': `const threads = require('node:worker_threads');
      module.exports = class extends require('fyflow-scheduler').BaseWorker { run(n) { ${SQUARE} } }`,
    'stripped.ts': typedWorker({ hasEnum: false }),
    'compiled.ts': typedWorker({ hasEnum: true }),
    'exposing.js': "import { expose } from 'fyflow-scheduler/worker'; import W from './worker.js'; expose(W);",
    'import.js': IMPORT + inEveryMode("new URL('./worker.js', import.meta.url).href"),
    'require.cjs': REQUIRE + inEveryMode("require.resolve('./worker.cjs')"),
    'by-argument.js': IMPORT + inEveryMode('process.argv[2]'),
    'typed.ts': IMPORT + inEveryMode("new URL('./compiled.ts', import.meta.url) as URL"),
    'both.cjs': `const required = require('fyflow-scheduler');
      Promise.all([import('fyflow-scheduler'), import('fyflow-scheduler/worker')]).then(([imported, light]) => {
        const same = (entry) => Object.keys(entry).filter((name) => entry[name] === required[name]);
        console.log(JSON.stringify([imported, light].map((entry) => ({ all: Object.keys(entry), same: same(entry) }))));
      });`,
    'from-worker.js': `${IMPORT} import { Worker } from 'node:worker_threads';
      const square = fyflow.WorkerManager.fromWorker(() => new Worker(new URL('./exposing.js', import.meta.url)));
      const [result, , isMain] = await new fyflow.FyflowScheduler({ square }).run('square', 7);
      console.log(JSON.stringify({ result, isMain }));`,
  });
});

afterAll(() => project?.remove());

describe.each(['node20', 'node22', 'node24'] as const)('on %s', (version) => {
  const node = (args: string[], env = {}) => project.run(findProgram(version), args, env);
  const printedBy = async (args: string[], env = {}) => JSON.parse((await node(args, env)).stdout);

  test.each([
    ['import', ['import.js']],
    ['require', ['require.cjs']],
    ['node -e', ['-e', REQUIRE + inEveryMode("'./worker.js'")]],
    ['--input-type=module', ['--input-type=module', '-e', IMPORT + inEveryMode("'./worker.js'")]],
    ['the tsx command', ['node_modules/tsx/dist/cli.mjs', 'typed.ts']],
    ['--import tsx', ['--import', 'tsx', 'typed.ts']],
  ])('every kind of pool runs under %s', async (_, args) => {
    expect(await printedBy(args)).toEqual(RAN_EVERYWHERE);
  });

  test('every kind of pool runs with tsx in NODE_OPTIONS', async () => {
    expect(await printedBy(['typed.ts'], { NODE_OPTIONS: '--import=tsx' })).toEqual(RAN_EVERYWHERE);
  });

  test.each([
    ['import.js', RAN_EVERYWHERE],
    ['from-worker.js', { result: 49, isMain: false }],
  ])('%s runs under --watch', async (file, expected) => {
    const watcher = node(['--watch', file]);
    const [printed] = await Promise.race([once(watcher.stdout, 'data'), watcher]);
    watcher.kill();
    await watcher.catch(() => {});
    expect(JSON.parse(String(printed).split('\n')[0])).toEqual(expected);
  });

  test('import and require meet one copy of each class', async () => {
    const [main, light] = await printedBy(['both.cjs']);
    expect(main.same).toEqual(main.all);
    expect(main.same).toEqual(expect.arrayContaining(['FyflowScheduler', 'WorkerManager', 'RateLimitGroup']));
    expect(light.same).toEqual(expect.arrayContaining(['BaseWorker', 'WorkerTerminationError']));
  });

  test('a worker that calls expose() runs through fromWorker', async () => {
    expect(await printedBy(['from-worker.js'])).toEqual({ result: 49, isMain: false });
  });

  test('with no loader, a .ts worker runs from Node 22 on, and before that the error says what to do', async () => {
    const advice = expect.stringMatching(/Unknown file extension ".ts".*compile the worker, or use tsx/);
    const expected = version === 'node20' ? { inline: advice, thread: advice, process: advice } : RAN_EVERYWHERE;
    expect(await printedBy(['by-argument.js', 'stripped.ts'])).toEqual(expected);
  });

  test.each([
    ['esm', 'mjs'],
    ['cjs', 'cjs'],
  ])('an app that esbuild made into one %s file runs with no node_modules', async (format, extension) => {
    const elsewhere = new Project();
    const bundle = (entry: string, name: string) =>
      project.run(join(project.folder, 'node_modules/.bin/esbuild'), [
        ...[entry, '--bundle', '--minify', '--platform=node', '--log-level=warning', `--format=${format}`],
        `--outfile=${join(elsewhere.folder, name)}`,
      ]);
    try {
      const builds = [await bundle('by-argument.js', `app.${extension}`), await bundle('worker.js', `w.${extension}`)];
      expect(builds.map(({ stderr }) => stderr)).toEqual(['', '']);
      const { stdout } = await elsewhere.run(findProgram(version), [`app.${extension}`, `w.${extension}`]);
      expect(JSON.parse(stdout)).toEqual(RAN_EVERYWHERE);
    } finally {
      elsewhere.remove();
    }
  });
});
