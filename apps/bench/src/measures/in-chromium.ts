import assert from 'node:assert/strict';
import { basename } from 'node:path';
import type { Setting } from '../browser/page.ts';
import { compiled } from '../harness/compiled.ts';
import type { Contestant } from '../harness/suite.ts';
import { checkNumbers } from './throughput.ts';

const TASKS = 30_000;
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/** The scripts of the page and its workers, by file name. */
async function bundle(): Promise<Map<string, string>> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    absWorkingDir: compiled('../../src/browser'),
    entryPoints: ['page.ts', '*-worker.ts'],
    outdir: '.',
    write: false,
    bundle: true,
    format: 'esm',
    // workerpool names these, and loads them only on Node.
    external: ['worker_threads', 'os', 'child_process'],
    logLevel: 'error',
  });
  return new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
}

/** No-op tasks a second on two warm Web Workers, in a fresh headless Chromium. */
export const inChromium = (isIsolated: boolean, name: string, setting: Setting): Contestant => ({
  work: `30,000 no-ops, ${isIsolated ? 'isolated' : 'plain'} page`,
  name,
  unit: 'tasks/s',
  async measure() {
    const [{ chromium }, { default: which }, scripts] = await Promise.all([
      import('playwright-core'),
      import('which'),
      bundle(),
    ]);
    const browser = await chromium.launch({
      executablePath: which.sync(process.env.FYFLOW_CHROMIUM ?? 'chromium'),
      args: ['--host-resolver-rules=MAP * ~NOTFOUND'],
    });
    try {
      const page = await browser.newPage();
      // Every request is answered here, so there is no server.
      await page.route('**', (route) => {
        const script = scripts.get(basename(route.request().url()));
        const contentType = script ? 'text/javascript' : 'text/html';
        return route.fulfill({ body: script ?? '', contentType, headers: isIsolated ? ISOLATION : {} });
      });
      await page.goto('https://bench.test/');
      assert.equal(await page.evaluate('crossOriginIsolated'), isIsolated);
      const { seconds, results } = await page.evaluate<{ seconds: number; results: string }>(
        `import('/page.js').then(({ measure }) => measure(${JSON.stringify(setting)}, ${TASKS}))`,
      );
      checkNumbers({}, JSON.parse(results), TASKS);
      return { value: TASKS / seconds };
    } finally {
      await browser.close();
    }
  },
});
