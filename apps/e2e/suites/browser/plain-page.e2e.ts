import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { INSECURE_HOST, type Tab, useChromium } from '../../support/browser.ts';
import { useProject } from '../../support/browser-project.ts';
import { ISOLATED, type Site, serveFolder } from '../../support/browser-site.ts';
import { writeSnippets } from '../../support/snippets.ts';

const project = useProject('plain-page');
const chromium = useChromium();

const STANDALONE = '/node_modules/fyflow-scheduler/dist/standalone';
const EXPOSE = `import { expose } from '${STANDALONE}/worker.js';`;
const DOUBLER = 'class { run(n) { return n * 2; } }';

let files = 0;
let site: Site;
let tab: Tab;

beforeAll(async () => {
  site = await serveFolder(project().folder);
  tab = await chromium.open(site.url);
});
afterAll(() => site?.close());

function workerFile(source: string): string {
  const file = `worker-${files++}.js`;
  project().write({ [file]: source });
  return file;
}

async function tryFile(form: string, file: string, options = {}) {
  const outcome = await tab.page.evaluate(`tryFile(...${JSON.stringify([form, file, options, 21])})`);
  expect(tab.uncaught.splice(0)).toEqual([]);
  return outcome as { result?: unknown; gaveUp?: string };
}

describe.each(['url', 'inline'])('a worker given by a relative URL (%s)', (form) => {
  test.each(['worker.js', 'fyflow-scheduler.js'])('can import BaseWorker from %s by URL', async (library) => {
    const file = workerFile(`import { BaseWorker } from '${STANDALONE}/${library}';
      export default class extends BaseWorker { run(n) { return n * this.config.factor; } }`);
    expect(await tryFile(form, file, { config: { factor: 2 } })).toEqual({ result: 42 });
  });

  test('may also call expose', async () => {
    const file = workerFile(`${EXPOSE} const Doubler = ${DOUBLER}; expose(Doubler); export default Doubler;`);
    expect(await tryFile(form, file)).toEqual({ result: 42 });
  });

  test('is sent to fromWorker if it has a bare import', async () => {
    const { gaveUp } = await tryFile(form, workerFile(`import 'left-pad'; export default ${DOUBLER}`));
    expect(gaveUp).toMatch(/left-pad.*WorkerManager\.fromWorker/s);
  });
});

describe('fromWorker', () => {
  test('loses nothing to a top-level await, before or after expose', async () => {
    const wait = 'await new Promise((resolve) => setTimeout(resolve, 100));';
    expect(await tryFile('fromWorker', workerFile(`${EXPOSE} ${wait} expose(${DOUBLER}); ${wait}`))).toEqual({
      result: 42,
    });
  });

  test("leaves the worker's own messages alone", async () => {
    const file = workerFile(`${EXPOSE} postMessage(null); expose(class { run(n) { postMessage([14]); return n; } });`);
    expect(await tryFile('fromWorker', file)).toEqual({ result: 21 });
  });

  test('runs the class of the last expose()', async () => {
    const file = workerFile(`${EXPOSE} expose(class { run() { return 'base'; } }); expose(${DOUBLER});`);
    expect(await tryFile('fromWorker', file)).toEqual(
      await tryFile('fromWorker', workerFile(`${EXPOSE} expose(${DOUBLER});`)),
    );
  });

  test('says so when expose() is forgotten', async () => {
    const { gaveUp } = await tryFile('fromWorker', workerFile(`export default ${DOUBLER}`), { exposeTimeoutMs: 100 });
    expect(gaveUp).toMatch(/has not called expose\(\).*exposeTimeoutMs/);
  });

  test('lists the likely causes when the file is missing', async () => {
    expect((await tryFile('fromWorker', 'missing.js')).gaveUp).toMatch(/could not be loaded.*Check that its file/);
  });

  test.each([
    ['before expose', "throw new Error('no GPU');", /no GPU/],
    ['after expose', `${EXPOSE} expose(${DOUBLER}); throw new Error('no GPU');`, /no GPU/],
    ['by closing itself', `${EXPOSE} expose(${DOUBLER}); close();`, /closed itself/],
    ['by exposing no function', `${EXPOSE} expose({ size: 1 });`, /has no function to run/],
    ['by exposing a number', `${EXPOSE} expose(1);`, /must be a .*, got 1/],
  ])('shows how a module failed %s', async (_, source, cause) => {
    expect((await tryFile('fromWorker', workerFile(source))).gaveUp).toMatch(cause);
  });

  test('replaces a worker that the page itself terminates', async () => {
    const file = workerFile(`${EXPOSE} expose(class {
      run() { return self.name === 'first' ? new Promise(() => postMessage('began')) : self.name; }
    });`);
    const outcome = await tab.page.evaluate(`{
      const names = ['second', 'first'];
      tryPool(fyflow, fyflow.WorkerManager.fromWorker(() => {
        const worker = new Worker('${file}', { type: 'module', name: names.pop() });
        worker.onmessage = ({ data }) => data === 'began' && worker.terminate();
        return worker;
      }, { maxThreads: 1 }));
    }`);
    expect(outcome).toEqual({ result: 'second' });
  });

  test('refuses a factory that returns no worker', async () => {
    expect(await tab.page.evaluate("tryPool(fyflow, fyflow.WorkerManager.fromWorker(() => 'worker.js'))")).toEqual({
      gaveUp: 'TypeError: What the worker factory returns must be a new Web Worker, got "worker.js"',
    });
  });
});

test('a value that is too deep for one side to read settles its task', async () => {
  const nest = '(depth) => { let value = []; while (depth--) value = [value]; return value; }';
  const file = workerFile(`export default class { run = (depth) => (depth > 0 ? (${nest})(depth) : 'read'); }`);
  const stats = await tab.page.evaluate<{ done: number; failed: number }>(`(async () => {
    const pool = new fyflow.WorkerManager('${file}', { maxThreads: 1, requeueFailedTasks: false });
    const scheduler = new fyflow.FyflowScheduler({ pool });
    for (let depth = 500; depth < 20000; depth *= 1.25) {
      await scheduler.run('pool', depth | 0).catch(() => {});
      await scheduler.run('pool', { deep: (${nest})(depth | 0) }).catch(() => {});
    }
    await scheduler.shutdown();
    return scheduler.stats;
  })()`);
  expect(stats.done + stats.failed).toBe(34);
  expect(Math.min(stats.done, stats.failed)).toBeGreaterThan(0);
});

test('a worker that handles its own uncaught errors lives on', async () => {
  const file = workerFile(`
    export default class {
      run = () => new Promise((resolve) => {
        self.onunhandledrejection = (event) => {
          event.preventDefault();
          setTimeout(resolve, 50, 'handled');
        };
        Promise.reject(new Error('expected'));
      });
    }`);
  expect(await tryFile('url', file, { maxWorkerRestarts: 0 })).toEqual({ result: 'handled' });
});

test.each([{ resourceLimits: {} }, { env: {} }, { execArgv: [] }, { isolation: 'process' }])(
  "Node's option %o is refused by name",
  async (options) => {
    await expect(tryFile('url', 'any.js', options)).rejects.toThrow(`${Object.keys(options)} is an option of Node's`);
  },
);

test.each([
  ['with Web Locks', '127.0.0.1'],
  ['without them', INSECURE_HOST],
])('a killed worker keeps its group until it has really stopped, %s', async (_, host) => {
  const file = workerFile(`
    const pulse = new BroadcastChannel('pulse');
    export default class {
      run(spins) {
        for (let last = 0; spins; ) if (Date.now() > last + 20) pulse.postMessage((last = Date.now()));
        return Date.now();
      }
    }`);
  const { page } = await chromium.visit(`http://${host}:${site.port}/`);
  const { nextBeganAt, pulses } = await page.evaluate<{ nextBeganAt: number; pulses: number[] }>(`(async () => {
    const pulses = [];
    new BroadcastChannel('pulse').onmessage = ({ data }) => pulses.push(data);
    const pool = new fyflow.WorkerManager('${file}', { groups: ['one'], cancelGraceMs: 0 });
    const scheduler = new fyflow.FyflowScheduler({ pool }, { one: new fyflow.ConcurrentLimitGroup(1) });
    scheduler.run('pool', true, { timeoutMs: 200 }).catch(() => {});
    const nextBeganAt = await scheduler.run('pool', false);
    // Time for a worker that still ran to show it.
    await new Promise((resolve) => setTimeout(resolve, 300));
    return { nextBeganAt, pulses };
  })()`);
  expect(pulses.length).toBeGreaterThan(0);
  expect(Math.max(...pulses)).toBeLessThanOrEqual(nextBeganAt);
});

test('small and large results of an isolated page keep their order, also while the page is too busy to read', async () => {
  const file = workerFile(`
    export default class {
      run(count, context) {
        for (let n = 0; n < count; n++) context.emit('n', n % 7 ? { n } : { n, date: new Date() });
        return count;
      }
    }`);
  const { page } = await chromium.visitFolder(project().folder, ISOLATED);
  const seen = await page.evaluate(`(async () => {
    const scheduler = new fyflow.FyflowScheduler({ pool: new fyflow.WorkerManager('${file}') });
    const seen = [];
    scheduler.addEventListener('task.message', ({ detail }) => {
      if (seen.push(detail.data.n) === 1) for (const end = Date.now() + 200; Date.now() < end; );
    });
    await scheduler.run('pool', 10000);
    return seen;
  })()`);
  expect(seen).toEqual(Array.from({ length: 10_000 }, (_, n) => n));
});

test('the page with no bundler of docs/runtimes.md runs', async () => {
  writeSnippets('docs/runtimes.md', join(project().folder, 'docs'));
  project().write({ 'docs/index.html': '<!doctype html><script type="module" src="page.js"></script>' });
  const { logged } = await chromium.visit(`${site.url}docs/index.html`);
  await expect.poll(() => logged, { timeout: 30_000 }).toContain('HELLO');
});
