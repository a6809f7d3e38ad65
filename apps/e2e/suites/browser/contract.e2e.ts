import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CASE_NAMES } from '../../contract/index.js';
import { INSECURE_HOST, type Tab, useChromium } from '../../support/browser.ts';
import { useProject } from '../../support/browser-project.ts';
import { ISOLATED, type Site, serveFolder } from '../../support/browser-site.ts';

const project = useProject('plain-page');
const chromium = useChromium();

const PAGES = {
  plain: { headers: {}, host: '127.0.0.1', is: { isSecureContext: true, crossOriginIsolated: false } },
  isolated: { headers: ISOLATED, host: '127.0.0.1', is: { isSecureContext: true, crossOriginIsolated: true } },
  insecure: { headers: {}, host: INSECURE_HOST, is: { isSecureContext: false, crossOriginIsolated: false } },
};

describe.each([
  ['plain', 'inline', 'inline'],
  ['plain', 'url', 'webWorker'],
  ['isolated', 'inline', 'inline'],
  ['isolated', 'url', 'isolatedWebWorker'],
  ['insecure', 'fromWorker', 'webWorker'],
])('the contract in Chromium, %s page, %s', (kind, form, capabilities) => {
  const { headers, host, is } = PAGES[kind];
  let site: Site;
  let tab: Tab;

  beforeAll(async () => {
    site = await serveFolder(project().folder, headers);
    tab = await chromium.open(`http://${host}:${site.port}/`);
    expect(await tab.page.evaluate('({ isSecureContext, crossOriginIsolated })')).toEqual(is);
  });
  afterAll(async () => {
    await tab?.page.close();
    site?.close();
  });

  for (const name of CASE_NAMES) {
    test(name, async () => {
      await tab.page.evaluate(`contract.runCase(${JSON.stringify(name)}, subject('${form}', '${capabilities}'))`);
      expect(tab.uncaught.splice(0)).toEqual([]);
    });
  }
});
