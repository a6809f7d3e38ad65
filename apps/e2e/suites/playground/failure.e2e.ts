import { expect, test } from 'vitest';
import { eventually, useScenes, WORKER_FILES } from './stage.ts';

const open = useScenes();

test('on a phone, nothing moves as the queue fills and empties, or as workers die', async () => {
  const { page, button, count, log } = await open('failure', (page) =>
    page.setViewportSize({ width: 390, height: 800 }),
  );
  await eventually(() => count('resolved')).toBeGreaterThan(0);
  const layouts = await page.evaluateHandle(async () => {
    await document.fonts.ready;
    const seen = new Set<string>();
    const parts = [...document.querySelectorAll('main > *')];
    const sizes = new ResizeObserver(() => seen.add(parts.map((part) => part.clientHeight).join()));
    for (const part of parts) sizes.observe(part);
    return seen;
  });
  await button('Pause').click();
  await page
    .getByRole('button', { name: /^task-/ })
    .first()
    .waitFor();
  await button('Resume').click();
  await button('Crash a worker').click();
  await eventually(log).toContain('finished after all');
  await button('Shut down').click();
  await eventually(log).toContain('every task has its outcome');
  expect(await layouts.evaluate((seen) => [...seen])).toHaveLength(1);
});

test('poison with no healthy task beside it is rejected, a shutdown spares the healthy, and none is ever lost', async () => {
  const { page, button, count, log } = await open('failure');
  const lostCounts = await page.getByTestId('lost').evaluateHandle((element) => {
    const seen = new Set([element.textContent]);
    const changes = new MutationObserver(() => seen.add(element.textContent));
    changes.observe(element, { subtree: true, childList: true, characterData: true });
    return seen;
  });
  // In one turn, and with an empty queue. With this many in hand, the scene adds no healthy task.
  const poison = await button('Add a poison task').elementHandle();
  await page.waitForFunction((poison) => {
    const read = (id: string): number => Number(document.querySelector(`[data-testid="${id}"]`).textContent);
    if (read('resolved') === 0 || read('in hand') > 0) return false;
    for (let n = 0; n < 18; n++) poison.click();
    return true;
  }, poison);
  await eventually(() => count('rejected')).toBe(18);
  const resolved = await count('resolved');
  await eventually(() => count('resolved')).toBeGreaterThan(resolved);

  await button('Pause').click();
  await eventually(() => count('queued')).toBeGreaterThan(0);
  await poison.evaluate((poison) => Array.from({ length: 4 }, () => poison.click()));
  await button('Shut down').click();
  await eventually(log).toContain('every task has its outcome');
  expect(await Promise.all(['rejected', 'in hand'].map(count))).toEqual([22, 0]);
  expect(await count('resolved')).toBe((await count('submitted')) - 22);
  expect(await lostCounts.evaluate((seen) => [...seen])).toEqual(['0']);
});

test('the log names a thread that was killed, and does not call a crash or a shutdown a kill', async () => {
  const { button, log } = await open('failure');
  await button('Crash a worker').click();
  await button('Hang a task').click();
  await button('Shut down').click();
  await eventually(log).toContain('every task has its outcome');
  await eventually(async () => (await log()).match(/primes-\d was killed/g) ?? []).toHaveLength(1);
});

test('Enter again on Shut down keeps the final figures, and Start again keeps the focus', async () => {
  const { page, button, count, log } = await open('failure');
  await button('Shut down').press('Enter');
  await eventually(log).toContain('every task has its outcome');
  await page.keyboard.press('Enter');
  expect(await log()).toMatch(/^[^\n]*\s+Shut down: every task has its outcome/);
  expect(await count('resolved')).toBeGreaterThan(0);

  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await eventually(log).toMatch(/^(?!.*Shut).*is ready/s);
  expect(await page.locator(':focus').innerText()).toBe('Start again');
});

test('a worker file that cannot load is in the log, and its tasks are rejected, not lost', async () => {
  const { count, log } = await open('failure', (page) =>
    page.route(WORKER_FILES, (route) => route.fulfill({ status: 404 })),
  );
  await eventually(() => count('rejected')).toBeGreaterThan(0);
  expect(await log()).toMatch(/primes-\d could not start: \w/);
  expect(await count('lost')).toBe(0);
});
