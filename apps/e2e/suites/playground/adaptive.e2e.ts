import { expect, test } from 'vitest';
import { eventually, useScenes } from './stage.ts';

const open = useScenes();

test('the limit follows the quota down and up, and serves as many calls as retries with far fewer 429s', async () => {
  const { page, count } = await open('adaptive', async (page) => {
    await page.clock.install();
    // The timeline would be drawn for every frame of the fake clock.
    await page.addInitScript(`
      requestAnimationFrame = (callback) => setTimeout(callback, 200);
      cancelAnimationFrame = clearTimeout;`);
  });
  for (const quota of [10, 30]) {
    await page.getByRole('slider', { name: 'Hidden quota' }).fill(String(quota));
    await page.clock.runFor(quota === 10 ? 10_000 : 20_000);
    for (const id of ['adaptive-served', 'plain-served', 'limit'])
      await eventually(async () => Math.abs((await count(id)) / quota - 1)).toBeLessThan(0.25);
    expect(await count('plain-refused')).toBeGreaterThan(3 * (await count('adaptive-refused')));
  }
  expect(await count('failed')).toBe(0);
  expect((await count('queued')) + (await count('running'))).toBe(80);
});

test('each scene has its own title, and none is wider than a small phone or a tablet', async () => {
  const { page } = await open('quotas');
  for (const name of ['Adaptive', 'Failure', 'Quotas', 'Threads']) {
    await page.getByRole('link', { name }).click();
    await eventually(() => page.title()).toBe(`${name} · fyflow playground`);
    for (const width of [320, 720]) {
      await page.setViewportSize({ width, height: 800 });
      await eventually(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  }
});
