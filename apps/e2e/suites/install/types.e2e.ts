import { createRequire } from 'node:module';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { installProject, type Project } from '../../support/install.ts';

const TSC = createRequire(import.meta.url).resolve('typescript/bin/tsc');

// Each `@ts-expect-error` fails if a type has fallen back to `any`.
const PROGRAM = `import { FyflowScheduler, RateLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { recordTrace } from 'fyflow-scheduler/trace';
import { BaseWorker, expose } from 'fyflow-scheduler/worker';

class Length extends BaseWorker {
  async setup() {}
  async teardown() {}
  async run(text: string) { return text.length; }
}
expose(Length);

const scheduler = new FyflowScheduler(
  {
    inline: new WorkerManager(Length),
    process: new WorkerManager<string, number>('./length.js', { isolation: 'process' }),
    exposed: WorkerManager.fromWorker<Length>(() => {}, { exposeTimeoutMs: 1000 }),
  },
  { api: new RateLimitGroup([{ limit: 1, windowMs: 1000 }]) },
);
recordTrace(scheduler);
export const length: Promise<number> = scheduler.run('exposed', 'text', { signal: new AbortController().signal });
// @ts-expect-error
scheduler.run('inline', 7);
// @ts-expect-error
scheduler.addEventListener('task.progress', (event) => event.detail.noSuchField);
// @ts-expect-error
expose('Length');
`;

const SURROUNDINGS = {
  'the DOM library': { lib: ['es2022', 'dom'], types: [] },
  "Node's types and no DOM library": { lib: ['es2022'], types: ['node'] },
};

let project: Project;

beforeAll(async () => {
  project = await installProject({ extra: { '@types/node': '^20' } });
  project.write({ 'main.ts': PROGRAM, 'required.cts': PROGRAM });
});

afterAll(() => project?.remove());

for (const [moduleResolution, module] of [
  ['nodenext', 'nodenext'],
  ['bundler', 'preserve'],
]) {
  test.each(Object.keys(SURROUNDINGS))(`the types resolve under ${moduleResolution} with %s`, async (name) => {
    const compilerOptions = { ...SURROUNDINGS[name], moduleResolution, module, strict: true, skipLibCheck: false };
    project.write({ 'tsconfig.json': JSON.stringify({ compilerOptions }) });
    const { stdout } = await project.run(process.execPath, [TSC, '--noEmit', '--skipDefaultLibCheck']);
    expect(stdout).toBe('');
  });
}
