import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { type Tab, useChromium } from '../../support/browser.ts';
import { ownRedis } from '../../support/redis.ts';

const chromium = useChromium();
let page: Page;

interface Inspected extends Tab {
  child: ChildProcess;
  url: string;
  tell(command: 'hang' | 'answer' | 'markup'): Promise<void>;
}

/** Starts the program, and opens its inspector. */
async function inspect(options: { mountAt?: string; redis?: object } = {}): Promise<Inspected> {
  const child = fork(join(import.meta.dirname, 'program.js'), [JSON.stringify(options)], { execArgv: [] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const [url] = await once(child, 'message');
  const tab = await chromium.visit(url);
  page = tab.page;
  await page.getByText(`Process ${child.pid}`).waitFor();
  async function tell(command: string): Promise<void> {
    child.send(command);
    await once(child, 'message');
  }
  return { ...tab, child, url, tell };
}

const panel = (name: string) => page.getByRole('region', { name });
const shown = (name: string) => expect.poll(() => panel(name).innerText(), { timeout: 20_000 });

/** Whether the timeline has a pixel of this colour. */
function isDrawn(color: number[]): Promise<boolean> {
  return panel('Workers')
    .getByRole('img')
    .evaluate((canvas: HTMLCanvasElement, [red, green, blue]) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const isNear = (at: number, value: number) => Math.abs(data[at] - value) < 12;
      return data.some((_, at) => at % 4 === 0 && isNear(at, red) && isNear(at + 1, green) && isNear(at + 2, blue));
    }, color);
}

test('it shows the call that 50 wait behind, its key, and paused, adaptive and shared limits', async () => {
  const { tell, uncaught } = await inspect({ redis: (await ownRedis()).connection });
  await tell('hang');
  await tell('answer');
  await shown('Oldest running tasks').toMatch(/hung-call\s+[\d.]+ m?s\s+api-1\s+acme\s+1\s+\{"request":"r-17"\}/);
  await shown('Busiest keys').toMatch(/acme\s+tenant\s+50\s+1 \/ 1\s+hung-call for/);
  await shown('Limits in use').toMatch(/tokens\s+paused [\d.]+ min\s+1 \/ 30 in 60 s/);
  await shown('Limits in use').toMatch(/sockets\s+0 \/ [\d.]+\s+adaptive, up to 40\s+db\s+0 \/ 5\s+shared/);
  await shown('Latency').toMatch(/\d m?s oldest/);
  await page.getByRole('button', { name: 'api: tenant' }).click();
  await shown('Waiting').toContain('50 tasks wait for room in group "tenant". The oldest, call-0, has waited');

  const [running, done] = [
    [240, 160, 32],
    [20, 184, 166],
  ];
  await expect
    .poll(async () => [await isDrawn(running), await isDrawn(done)], { timeout: 20_000 })
    .toEqual([true, true]);
  await page.setViewportSize({ width: 320, height: 700 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  expect(uncaught).toEqual([]);
});

test('ids, keys, meta and errors stay text, no payload or result is sent, and nothing else is loaded', async () => {
  const { tell, url, logged, uncaught } = await inspect();
  const asked = new Set<string>();
  page.on('request', (request) => asked.add(`${request.method()} ${request.url()}`));
  await page.reload();
  await tell('markup');
  await tell('answer');
  const markup = '<img src=x onerror=alert(1)>';
  await shown('Oldest running tasks').toContain(`id ${markup}`);
  await shown('Oldest running tasks').toContain(`meta ${markup}`);
  await shown('Busiest keys').toContain(`key ${markup}`);
  await shown('Limits in use').toContain(`key ${markup}`);
  await shown('Latest errors').toContain(`error ${markup}`);
  await page.getByRole('button', { name: 'api: tenant' }).click();
  await shown('Waiting').toContain(`next ${markup}`);
  expect(await page.locator('img').count()).toBe(0);

  await page.getByTestId('done').filter({ hasText: '1' }).waitFor();
  const sent = await (await page.waitForResponse(/snapshot/)).text();
  expect(sent).toContain(markup);
  expect(sent).not.toContain('secret');
  expect([...asked]).toEqual([`GET ${url}`, `GET ${url}&snapshot=`]);
  expect([...logged, ...uncaught]).toEqual([]);
});

test.each([
  ['by itself', undefined],
  ['mounted under a path', '/admin/queues'],
])('%s, an open page lets the process end, and then says that it has lost it', async (_, mountAt) => {
  const { child, tell } = await inspect({ mountAt });
  await tell('answer');
  await page.getByTestId('done').filter({ hasText: '1' }).waitFor();
  child.disconnect();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(await page.getByRole('alert').innerText()).toMatch(
    /^Lost the process\. It cannot be reached\. This is how it was/,
  );
  expect(await page.getByTestId('done').innerText()).toBe('1');
});

test('it says when the process does not answer, and recovers with it', async () => {
  const { child } = await inspect();
  child.kill('SIGSTOP');
  expect(await page.getByRole('alert').innerText()).toContain('It does not answer');
  child.kill('SIGCONT');
  await page.getByRole('alert').waitFor({ state: 'detached' });
});

test('a browser gets nothing without the token, or under another name for the same address', async () => {
  const { url } = await inspect();
  for (const refused of [url.replace(/\?.*/, ''), url.replace('127.0.0.1', 'insecure.test')]) {
    expect((await page.goto(refused)).status()).toBe(403);
  }
});
