// Measures the production build's frames a second in headless Chromium, with 100,000 tasks queued.
import { chromium } from 'playwright-core';
import { preview } from 'vite';
import which from 'which';

const SECONDS = 8;
const FRAME_GAPS = `new Promise((resolve) => {
  const times = [];
  requestAnimationFrame(function onFrame(time) {
    if (times.push(time) === 1 || time - times[0] < ${SECONDS * 1000}) requestAnimationFrame(onFrame);
    else resolve(times.slice(1).map((next, index) => next - times[index]));
  });
})`;

const executablePath = which.sync(process.env.FYFLOW_CHROMIUM ?? 'chromium');
const server = await preview({ preview: { port: 0 } });
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${server.resolvedUrls?.local[0]}#quotas`);
  await page.getByRole('button', { name: 'Flood with 100,000' }).click();
  const queued = page.getByTestId('queued');
  await queued.filter({ hasText: /^10\d,\d{3}$/ }).waitFor();
  const gaps = await page.evaluate<number[]>(FRAME_GAPS);
  const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
  console.log(`Chromium ${browser.version()}, ${SECONDS} s, ${await queued.textContent()} tasks queued at the end`);
  console.log(`${rate.toFixed(1)} frames a second; the longest frame took ${Math.max(...gaps).toFixed(0)} ms`);
} finally {
  await browser.close();
  await server.close();
}
