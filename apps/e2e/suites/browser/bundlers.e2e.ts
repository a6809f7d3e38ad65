import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Tab, useChromium } from '../../support/browser.ts';
import { useProject } from '../../support/browser-project.ts';
import { STRICT_POLICY } from '../../support/browser-site.ts';
import { writeSnippets } from '../../support/snippets.ts';

const project = useProject('bundled-app', { extra: { vite: '^8', webpack: '^5', 'webpack-cli': '^6', ms: '^2' } });
const chromium = useChromium();

const THREADED = { result: { ms: 120_000, inWorker: true } };
const INLINE = { result: { ms: 120_000, inWorker: false } };
const ADVISED = { gaveUp: expect.stringContaining('WorkerManager.fromWorker') };

const WORKING = {
  fromWorker: THREADED,
  'class, inline': INLINE,
  'import-free URL': THREADED,
  'import-free URL, inline': INLINE,
};

const bin = (name: string) => join(project().folder, 'node_modules/.bin', name);

async function outcomes({ page }: Tab, expected: object) {
  const found = {};
  await page.waitForFunction(() => 'app' in globalThis);
  for (const name of Object.keys(expected)) found[name] = await page.evaluate(`app.run(${JSON.stringify(name)})`);
  return found;
}

/** For an app that keeps every export. It stands in for webpack's own 250,000. */
const MOST_BYTES = '305000';

/** Each builds `src/index.js` of a folder into its `dist`, with no configuration file, and resolves to what it printed. */
const BUILDS = {
  async 'a Vite build'(folder: string) {
    const { stdout, stderr } = await project().run(bin('vite'), ['build', folder]);
    return stdout + stderr;
  },
  async 'a webpack build'(folder: string) {
    const paths = ['--entry', `./${folder}/src/index.js`, '--output-path', `${folder}/dist`, '--output-clean'];
    const budget = ['--performance-max-asset-size', MOST_BYTES, '--performance-max-entrypoint-size', MOST_BYTES];
    const { stdout, stderr } = await project().run(bin('webpack'), ['--mode', 'production', ...paths, ...budget]);
    project().write({ [`${folder}/dist/index.html`]: '<!doctype html><script defer src="main.js"></script>' });
    return stdout + stderr;
  },
};

describe.each(Object.entries(BUILDS))('%s', (_, build) => {
  const dist = (folder = '.') => join(project().folder, folder, 'dist');
  let printed: string;
  beforeAll(async () => {
    printed = await build('.');
  });

  test('meets no module of Node, and warns of nothing', () => {
    const scripts = globSync('**/*.js', { cwd: dist(), absolute: true }).map((path) => readFileSync(path, 'utf8'));
    expect(scripts.length).toBeGreaterThan(1);
    expect(scripts.filter((text) => /["'`]node:\w|worker_threads/.test(text))).toEqual([]);
    expect(printed).not.toMatch(/warn|externalized|critical dependency/i);
  });

  test('runs every form of pool, and names fromWorker for an import that was not bundled', async () => {
    const expected = { ...WORKING, 'unbundled URL': ADVISED, 'unbundled URL, inline': ADVISED };
    const tab = await chromium.visitFolder(dist());
    expect(await outcomes(tab, expected)).toEqual(expected);
    expect(tab.uncaught).toEqual([]);
  });

  test('runs fromWorker under a policy with no blob: or unsafe-eval, and sends the URL form there', async () => {
    const expected = { fromWorker: THREADED, 'class, inline': INLINE, 'import-free URL': ADVISED };
    expect(await outcomes(await chromium.visitFolder(dist(), STRICT_POLICY), expected)).toEqual(expected);
  });

  test.each(['docs/runtimes.md', 'packages/runtime-web/README.md'])('runs the program of %s', async (page) => {
    const folder = page.replace(/\W/g, '-');
    writeSnippets(page, join(project().folder, folder));
    project().write({ [`${folder}/index.html`]: readFileSync(join(project().folder, 'index.html'), 'utf8') });
    await build(folder);
    const { logged } = await chromium.visitFolder(dist(folder));
    await expect.poll(() => logged, { timeout: 30_000 }).toContain('168 primes');
  });
});

describe("Vite's development server", () => {
  let server: ReturnType<ReturnType<typeof project>['run']>;
  let url: string;

  beforeAll(async () => {
    server = project().run(bin('vite'), ['--host', '127.0.0.1', '--port', '0']);
    url = await new Promise((resolve, reject) => {
      server.stdout.on('data', (text) => /http:\/\/127\S+/.exec(text)?.forEach(resolve));
      server.catch(reject);
    });
  });
  afterAll(async () => {
    server?.kill();
    await server?.catch(() => {});
  });

  // It serves each module itself, so it also resolves the imports that a build leaves alone.
  test('runs every form of pool', async () => {
    const expected = { ...WORKING, 'unbundled URL': { result: '2m' } };
    const tab = await chromium.visit(url);
    expect(await outcomes(tab, expected)).toEqual(expected);
    expect(tab.uncaught).toEqual([]);
  });
});
