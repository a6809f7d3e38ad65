import { expect, onTestFinished, test } from 'vitest';
import { CASE_NAMES } from '../../contract/index.js';
import { reportFromFirefox } from '../../support/browser-firefox.ts';
import { useProject } from '../../support/browser-project.ts';
import { ISOLATED, serveFolder } from '../../support/browser-site.ts';

const project = useProject('plain-page');

test('Firefox keeps the contract inline and on workers, and loads a worker by URL', async () => {
  project().write({ 'bare-import.js': "import 'left-pad';" });
  const site = await serveFolder(project().folder, ISOLATED);
  onTestFinished(site.close);
  const allPassed = CASE_NAMES.map((name) => ({ name }));
  expect(await reportFromFirefox(site, 'firefox.html')).toEqual({
    crossOriginIsolated: true,
    inline: allPassed,
    threaded: allPassed,
    byUrl: { result: 42 },
    bareImport: { gaveUp: expect.stringContaining('WorkerManager.fromWorker') },
  });
});
