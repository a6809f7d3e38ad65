import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { type Tab, useChromium } from '../../support/browser.ts';
import { type Site, serveFolder } from '../../support/browser-site.ts';
import { REPOSITORY, scratchFolder } from '../../support/snippets.ts';

const APP = join(REPOSITORY, 'apps/playground');
const vite = (args: string[], NODE_ENV: string) =>
  execa(join(APP, 'node_modules/.bin/vite'), args, { cwd: APP, env: { NO_COLOR: '1', NODE_ENV } });

const chromium = useChromium();
const folder = scratchFolder();
let site: Site;
let tab: Tab | undefined;
let page: Page;

beforeAll(async () => {
  // Served from a folder below the root, as on a shared static host.
  await vite(['build', '--outDir', join(folder, 'play')], 'production');
  site = await serveFolder(folder);
});
afterAll(() => {
  site?.close();
  rmSync(folder, { recursive: true });
});
afterEach(() => expect([...(tab?.logged ?? []), ...(tab?.uncaught ?? [])]).toEqual([]));

async function visit(scene: string) {
  tab = await chromium.visit(`${site.url}play/#${scene}`);
  page = tab.page;
}

const button = (name: string | RegExp) => page.getByRole('button', { name }).first();
const panel = (name: string) => page.getByRole('region', { name });
const text = (id: string) => page.getByTestId(id).innerText();
const count = async (id: string) => Number((await text(id)).replaceAll(',', ''));
const eventually = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 60_000 });
const log = () => page.getByRole('log').innerText();
const picture = () => page.locator('.fractal canvas').evaluate((canvas) => canvas.toDataURL());

async function downloadAttempts() {
  const [download] = await Promise.all([page.waitForEvent('download'), button('Download trace').click()]);
  return JSON.parse(readFileSync(await download.path(), 'utf8')).traceEvents.filter(({ cat }) => cat === 'task');
}

describe('threads', () => {
  test('Web Workers draw from the centre out, inline draws the same picture, and both are timed', async () => {
    await visit('threads');
    await eventually(() => text('threads-time')).toMatch(/\d m?s in all/);
    expect(page.workers().length).toBeGreaterThanOrEqual(2);
    const onThreads = await picture();
    expect(onThreads.length, 'a blank picture would compress well').toBeGreaterThan(100_000);

    await button('Inline').click();
    await eventually(() => text('inline-time')).toMatch(/\d m?s in all/);
    expect((await picture()) === onThreads).toBe(true);
    expect(await count('done')).toBe(150);
    expect(await panel('Workers').getByRole('listitem').allInnerTexts()).toEqual(
      expect.arrayContaining(['inline-1', 'threads-1', 'threads-2']),
    );

    const attempts = await downloadAttempts();
    expect(attempts).toHaveLength(150);
    const inline = attempts.slice(75);
    expect(inline[0].name).toBe('tile 2:7,2');
    const priorities = inline.map(({ args }) => args.priority);
    expect(priorities).toEqual(priorities.toSorted((a, b) => b - a));
  });

  test('zooming cancels the stale tiles, and the new view is drawn whole', async () => {
    await visit('threads');
    await eventually(() => count('done')).toBeGreaterThan(0);
    // Twice in one turn, so that the first view cannot finish on any machine.
    await button('Zoom out').evaluate((element) => [element.click(), element.click()]);
    await eventually(() => text('tiles')).toMatch(/^75 of 75 tiles · [1-9]\d+ cancelled/);
    expect(await count('failed')).toBeGreaterThanOrEqual(75);
    expect((await count('done')) + (await count('failed'))).toBe(225);
  });

  test("an arrow key moves the view, and with Alt it stays the browser's", async () => {
    await visit('threads');
    const isTaken = (altKey: boolean) =>
      button(/^The fractal/).evaluate(
        (element, altKey) =>
          !element.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft', altKey, cancelable: true })),
        altKey,
      );
    await eventually(() => count('done')).toBeGreaterThan(0);
    expect([await isTaken(true), await isTaken(false)]).toEqual([false, true]);
    await eventually(async () => (await count('done')) + (await count('failed'))).toBe(150);
  });
});

describe('quotas', () => {
  test('others are served past a flood of 100,000, which explains itself and can be cancelled', async () => {
    await visit('quotas');
    await button('Flood with 100,000').click();
    await eventually(async () => (await count('crawler-backlog')) + (await count('crawler-served'))).toBeGreaterThan(
      100_900,
    );
    for (const tenant of ['shop', 'search', 'billing', 'crawler']) {
      const served = await count(`${tenant}-served`);
      await eventually(() => count(`${tenant}-served`)).toBeGreaterThan(served);
      expect(await count(`${tenant}-refused`)).toBe(0);
    }
    expect(await count('queued')).toBeGreaterThan(99_000);
    expect(await panel('Throughput').innerText()).toMatch(/[1-9]\d* runs a second/);
    expect(await panel('Latency').innerText()).toMatch(/\d m?s wait\s+[\d.]+ m?s run/);
    expect(await panel('Limits in use').getByRole('meter').count()).toBe(5);

    await button('crawler-101000').click();
    await eventually(() => text('explanation')).toContain('Group "perTenant", for key "crawler", has no room');
    await button('Cancel the flood').click();
    await eventually(() => count('crawler-backlog')).toBe(0);
    expect((await count('failed')) + (await count('crawler-served'))).toBe(101_000);
    expect(await text('explanation')).toContain('ended as cancelled');
  });

  test('the sliders change the limits live: too high a quota meets 429s that fail no task, and 0 holds all', async () => {
    await visit('quotas');
    await page.getByRole('slider', { name: 'Calls a second' }).fill('30');
    await eventually(() => count('crawler-refused')).toBeGreaterThan(0);
    expect(await panel('The code').innerText()).toContain('limit: 30');
    expect(await count('failed')).toBe(0);

    await page.getByRole('slider', { name: 'Sockets' }).fill('0');
    await eventually(() => count('billing-backlog')).toBeGreaterThan(2);
    await eventually(() => count('running')).toBe(0);
    const done = await count('done');
    await page.getByRole('slider', { name: 'Sockets' }).fill('1');
    await eventually(() => count('done')).toBeGreaterThan(done);
  });
});

describe('failure', () => {
  test('a crash, a hang and poison lose nothing, and a name with markup stays text', async () => {
    await visit('failure');
    await button('Crash a worker').click();
    await eventually(log).toMatch(/crash-\d+ finished after all.*crash-\d+ is back in the queue/s);
    expect(await log()).toMatch(/primes-\d died/);

    await button('Hang a task').click();
    await page.getByLabel("Poison's name").fill('<img src=x>');
    await button('Add a poison task').click();
    await eventually(log).toMatch(/<img src=x>-\d+ was rejected with WorkerCrashError/);
    await eventually(log).toMatch(/hang-\d+ finished after all.*hang-\d+" did not end in 2000 ms/s);
    expect(await page.locator('main img').count()).toBe(0);

    await button('Shut down').click();
    await eventually(log).toContain('every task has its outcome');
    expect(await Promise.all(['rejected', 'failed', 'in hand', 'lost'].map(count))).toEqual([1, 1, 0, 0]);
    expect(await count('resolved')).toBe((await count('submitted')) - 1);
  });

  test('a double click on Shut down finishes the backlog and leaves the counters on show', async () => {
    await visit('failure');
    await button('Pause').click();
    await button('Hang a task').click();
    await button('Shut down').dblclick();
    expect(await log()).toContain('Shutting down');
    await eventually(log).toMatch(/every task has its outcome.*hang-\d+ finished after all/s);
    expect(await count('resolved')).toBe(await count('submitted'));
  });

  test('by keyboard alone: pause, ask why a task waits, shut down with a backlog, and start again', async () => {
    await visit('threads');
    async function press(name: RegExp) {
      const focused = () =>
        page.evaluate(() => (document.activeElement.matches('a, button') ? document.activeElement.textContent : ''));
      for (let tabs = 0; !name.test(await focused()); tabs++) {
        expect(tabs, `Tab reaches ${name}`).toBeLessThan(50);
        await page.keyboard.press('Tab');
      }
      await page.keyboard.press('Enter');
    }
    await press(/^Failure$/);
    await button('Pause').waitFor();
    await press(/^Pause$/);
    await eventually(() => count('queued')).toBeGreaterThan(6);
    await eventually(() => count('running')).toBe(0);
    // The list holds still once it has the focus.
    await button(/^task-\d+$/).waitFor();
    await press(/^task-\d+$/);
    await eventually(() => text('explanation')).toContain('Pool "primes" is paused');

    await press(/^Shut down$/);
    await eventually(log).toContain('every task has its outcome');
    expect(await count('resolved')).toBe(await count('submitted'));
    await press(/^Start again$/);
    await eventually(log).toMatch(/^(?!.*Shut down).*is ready/s);
  });
});

test('each scene fits a phone, and the page follows the colour scheme', async () => {
  await visit('quotas');
  await page.setViewportSize({ width: 360, height: 740 });
  for (const [scene, title] of Object.entries({ Quotas: 'floods', Threads: 'Heavy work', Failure: 'Break it' })) {
    await page.getByRole('link', { name: scene }).click();
    await page.getByRole('heading', { name: title }).waitFor();
    await eventually(() => count('done')).toBeGreaterThan(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), scene).toBe(360);
  }
  const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.documentElement).backgroundColor)));
  expect(await red()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await red()).toBeLessThan(50);
});

test('the development server prints a loopback address, at which the workers run', async () => {
  const server = vite(['--port', '0'], 'development');
  onTestFinished(async () => {
    server.kill();
    await server.catch(() => {});
  });
  let printed = '';
  server.stdout.on('data', (chunk) => {
    printed += chunk;
  });
  const address = await vi.waitUntil(() => /http:\/\/127\.0\.0\.1:\d+\//.exec(printed)?.[0], 60_000);
  tab = await chromium.visit(`${address}#failure`);
  page = tab.page;
  await eventually(() => count('resolved')).toBeGreaterThan(0);
  tab.logged = tab.logged.filter((line) => !line.startsWith('[vite] connect'));
});
