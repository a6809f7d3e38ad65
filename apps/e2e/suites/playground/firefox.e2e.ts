import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reportFromFirefox } from '../../support/browser-firefox.ts';
import { useBuild } from './stage.ts';

const { folder, site } = useBuild();

test('every scene works in Firefox', async () => {
  copyFileSync(join(import.meta.dirname, 'firefox-tour.js'), join(folder, 'tour.js'));
  const html = readFileSync(join(folder, 'index.html'), 'utf8');
  writeFileSync(join(folder, 'tour.html'), html.replace('</body>', '<script type="module" src="tour.js"></script>$&'));
  expect(await reportFromFirefox(site(), 'tour.html')).toEqual({
    tiles: expect.stringMatching(/^75 of 75 tiles/),
    log: expect.stringMatching(/hang-\d+ finished after all/),
    rejected: '1',
    lost: '0',
    uncaught: [],
  });
});
