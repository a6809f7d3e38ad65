import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { useChromium } from '../../support/browser.ts';
import { type Site, serveFolder } from '../../support/browser-site.ts';
import { REPOSITORY, scratchFolder } from '../../support/snippets.ts';

const APP = join(REPOSITORY, 'apps/playground');
const chromium = useChromium();
const folder = scratchFolder();
let site: Site;
let browser: Browser;
let page: Page;

beforeAll(async () => {
  const env = { NODE_ENV: 'production' };
  await execa(join(APP, 'node_modules/.bin/vite'), ['build', '--outDir', folder], { cwd: APP, env });
  site = await serveFolder(folder);
  browser = (await chromium.open('about:blank')).page.context().browser();
});
afterAll(() => {
  site?.close();
  rmSync(folder, { recursive: true });
});

/** Opens the scene on a clock that only `pass` moves. */
async function visitQuotas(width = 1440, hasTouch = false): Promise<void> {
  const opened = await browser.newPage({ viewport: { width, height: 900 }, hasTouch, isMobile: hasTouch });
  const errors: Error[] = [];
  opened.on('pageerror', (error) => errors.push(error));
  onTestFinished(async () => {
    await opened.close();
    expect(errors).toEqual([]);
  });
  page = opened;
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(`${site.url}#quotas`);
  await pass(1000);
}

const pass = (ms: number) => page.clock.runFor(ms);
const panel = (name: string) => page.getByRole('region', { name });
const slide = (name: string, value: number) => page.getByRole('slider', { name }).fill(String(value));
const entries = () => panel('Waiting').getByRole('button');
const explanation = () => page.getByTestId('explanation').innerText();

/** Lets time pass until the text matches, and gives that text. */
async function passUntil(read: () => Promise<string>, pattern: RegExp): Promise<string> {
  let text = await read();
  for (let steps = 0; steps < 100 && !pattern.test(text); steps++) {
    await pass(200);
    text = await read();
  }
  expect(text).toMatch(pattern);
  return text;
}

/** The colours on the timeline, as `#rrggbb`, without its faint grid. */
function drawnColors(): Promise<string[]> {
  return panel('Workers')
    .getByRole('img')
    .evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const colors = new Set<number>();
      for (let at = 0; at < data.length; at += 4)
        if (data[at + 3] === 255) colors.add((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]);
      return [...colors].map((color) => `#${color.toString(16).padStart(6, '0')}`);
    });
}

const colorInLegend = (name: string): Promise<string> =>
  panel('Workers')
    .getByText(name, { exact: true })
    .evaluate((swatch) => swatch.style.getPropertyValue('--color'));

test('at 30 calls a second the gauge shows real use and names the pause, and a 429 is drawn as retried', async () => {
  await visitQuotas();
  await slide('Calls a second', 30);
  const crawler = panel('Limits in use').getByRole('listitem').filter({ hasText: 'crawler' });
  const gauge = await passUntil(() => crawler.innerText(), /paused [\d.]+ m?s/);
  expect(Number(/(\d+) \/ 30/.exec(gauge)[1])).toBeLessThan(30);
  await entries().filter({ hasText: 'crawler-1000' }).click();
  await passUntil(explanation, /for key "crawler", is paused/);

  const drawn = await drawnColors();
  expect(drawn).toContain(await colorInLegend('retried'));
  expect(drawn).not.toContain(await colorInLegend('failed'));
  expect(await page.getByTestId('failed').innerText()).toBe('0');
});

test('the last task of a flood says how many are ahead of it, and promises no time', async () => {
  await visitQuotas();
  await page.getByRole('button', { name: 'Flood with' }).click();
  await passUntil(() => panel('Waiting').innerText(), /crawler-101000/);
  await entries().filter({ hasText: 'crawler-101000' }).click();
  await passUntil(explanation, /About 100,\d{3} tasks are ahead of it\.$/);
});

test('with a slider at 0 for 15 s, old runs leave the timeline and the latency, and stuck calls show', async () => {
  await visitQuotas();
  expect(await drawnColors()).not.toEqual([]);
  await slide('Sockets', 0);
  await pass(15_000);
  expect(await drawnColors()).toEqual([]);
  expect(await panel('Workers').innerText()).toMatch(/Nothing has run for 1[45] s, with 1,\d{3} waiting/);
  expect(await panel('Latency').innerText()).toMatch(/– wait\s+– run\s+1[56][\d.]* s oldest/);
});

test('on a phone, a tap picks the task that was seen, though it has ended since', async () => {
  await visitQuotas(390, true);
  await slide('Sockets', 0);
  await pass(400);
  const entry = panel('Waiting').locator('button:not(.gone)', { hasNotText: 'crawler' }).first();
  await passUntil(async () => (await entry.allInnerTexts()).join(), /-\d+/);
  await entry.scrollIntoViewIfNeeded();
  const id = await entry.locator('.swatch').innerText();
  const { x, y } = await entry.boundingBox();

  // The queue moves on while the finger comes down.
  await page.getByRole('slider', { name: 'Sockets' }).evaluate((slider: HTMLInputElement) => {
    slider.value = '8';
    slider.dispatchEvent(new Event('input', { bubbles: true }));
  });
  await pass(800);
  await page.touchscreen.tap(x + 40, y + 15);
  expect(await passUntil(explanation, /It has ended as done/)).toContain(`explain("${id}")`);
  expect(await panel('Waiting').getByRole('button', { pressed: true }).innerText()).toBe(`${id}\nended`);
});

test('under a resting pointer the list holds still, and marks the tasks that end', async () => {
  await visitQuotas();
  await entries().first().hover();
  const ids = await entries().locator('.swatch').allInnerTexts();
  await page.getByRole('button', { name: 'Cancel the flood' }).dispatchEvent('click');
  await pass(2500);
  expect(await entries().allInnerTexts()).toEqual(ids.map((id) => `${id}\nended`));
});

test('at 320 px and 720 px, headers keep apart and ids are whole', async () => {
  await visitQuotas();
  await page.getByRole('button', { name: 'Flood with' }).click();
  await passUntil(() => panel('Waiting').innerText(), /crawler-101000/);
  for (const width of [320, 720]) {
    await page.setViewportSize({ width, height: 900 });
    for (const headers of ['.tenants thead th', '.stats dt']) {
      const gaps = await page.locator(headers).evaluateAll((cells) => {
        const boxes = cells.map((cell) => {
          const range = document.createRange();
          range.selectNodeContents(cell);
          return range.getBoundingClientRect();
        });
        return boxes.slice(1).map(({ left }, index) => left - boxes[index].right);
      });
      expect(gaps.length).toBeGreaterThan(2);
      expect(Math.min(...gaps), `${headers} at ${width}`).toBeGreaterThanOrEqual(7);
    }
    const cut = await entries()
      .locator('.swatch')
      .evaluateAll((ids) => ids.filter((id) => id.scrollWidth > id.clientWidth).map((id) => id.textContent));
    expect(cut, `at ${width}`).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});
