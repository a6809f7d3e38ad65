import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { eventually, type Stage, useScenes, WORKER_FILES } from './stage.ts';

const open = useScenes();
/** Less than the time that a worker has to start. */
const SKIPPED_MS = 120_000;

/** Nine steps out is the whole set, which is also quick to draw. */
const zoomOut = ({ button }: Stage) =>
  button('Zoom out').evaluate((element) => Array.from({ length: 9 }, () => element.click()));

/** Moves on the clock that the page times a draw by. */
const skipTwoMinutes = (page: Page) =>
  page.evaluate((ms) => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + ms;
  }, SKIPPED_MS);

/** Both figures are in milliseconds, or in seconds below 100. */
const WITHOUT_THE_SKIP = /^(\d+ ms|\d\d?(\.\d+)? s) in all, longest frame (\d+ ms|\d\d?(\.\d+)? s)$/;

async function timing({ text }: Stage): Promise<string> {
  await eventually(() => text('threads-time')).toContain('in all');
  return text('threads-time');
}

test('a worker file that cannot load is an error on the page, inline still draws, and it can be tried again', async () => {
  const stage = await open('threads', (page) => page.route(WORKER_FILES, (route) => route.fulfill({ status: 404 })));
  const { page, button, text } = stage;
  const alert = page.getByRole('alert');
  await zoomOut(stage);
  await eventually(() => alert.allInnerTexts()).toEqual([expect.stringMatching(/could not be drawn.*load/s)]);
  expect(await text('threads-time')).toBe('Failed');

  await button('Inline').click();
  await eventually(() => text('inline-time')).toContain('in all');
  expect(await alert.count()).toBe(0);
  await button('Web Workers').click();
  await alert.waitFor();

  await page.unroute(WORKER_FILES);
  await button('Try again').click();
  await eventually(() => text('threads-time')).toContain('in all');
  expect(await alert.count()).toBe(0);
});

test('a draw that is asked for before the workers are ready leaves out their start, and the whole set is 0.31×', async () => {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const stage = await open('threads', (page) =>
    page.route(WORKER_FILES, (route) => released.then(() => route.continue())),
  );
  await zoomOut(stage);
  await skipTwoMinutes(stage.page);
  release();
  expect(await timing(stage)).toMatch(WITHOUT_THE_SKIP);
  expect(await stage.text('tiles')).toMatch(/ 0\.31×$/);
});

test('a draw in a hidden tab is timed again once the tab is shown', async () => {
  const stage = await open('threads');
  const { page, button, text } = stage;
  await zoomOut(stage);
  await eventually(() => text('threads-time')).toContain('in all');
  // A headless tab is never hidden, so this does to the page what a browser would: it tells it, and holds its frames.
  const tab = await button('Web Workers').evaluateHandle(async (draw) => {
    const setHidden = (value: boolean): void => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    };
    const requestFrame = window.requestAnimationFrame;
    const held: FrameRequestCallback[] = [];
    window.requestAnimationFrame = (callback) => -held.push(callback);
    setHidden(true);
    draw.click();
    return {
      show(): void {
        window.requestAnimationFrame = requestFrame;
        setHidden(false);
        for (const callback of held) requestFrame(callback);
      },
    };
  });
  await eventually(() => text('tiles')).toMatch(/^75 of 75/);
  await skipTwoMinutes(page);
  expect(await text('threads-time')).toBe('Drawing…');
  await tab.evaluate(({ show }) => show());
  expect(await timing(stage)).toMatch(WITHOUT_THE_SKIP);
});
