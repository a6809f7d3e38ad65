import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { type Site, serveFolder } from './browser-site.ts';
import { findProgram } from './programs.ts';

/** A name for the loopback interface that browsers do not take for a secure context. */
export const INSECURE_HOST = 'insecure.test';

export interface Tab {
  page: Page;
  /** What was thrown in the page itself and not caught. */
  uncaught: string[];
  /** All that the page and its workers have logged. */
  logged: string[];
}

/** Starts Chromium for the tests of this file. It can resolve no name but `INSECURE_HOST`. */
export function useChromium() {
  let browser: Browser;
  beforeAll(async () => {
    const args = [`--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`];
    browser = await chromium.launch({ executablePath: findProgram('chromium'), args });
  });
  afterAll(() => browser?.close());

  /** The caller closes the page. */
  async function open(url: string): Promise<Tab> {
    const tab: Tab = { page: await browser.newPage(), uncaught: [], logged: [] };
    tab.page.on('console', (message) => tab.logged.push(message.text()));
    await tab.page.exposeFunction('noteUncaught', (text: string) => tab.uncaught.push(text));
    // Playwright's `pageerror` also fires for what workers throw.
    await tab.page.addInitScript(`
      addEventListener('error', (event) => noteUncaught(event.message));
      addEventListener('unhandledrejection', (event) => noteUncaught(String(event.reason)));`);
    await tab.page.goto(url);
    return tab;
  }

  /** Opens a page until the test ends. */
  async function visit(url: string): Promise<Tab> {
    const tab = await open(url);
    onTestFinished(() => tab.page.close());
    return tab;
  }

  /** Serves a folder and opens its `index.html`, until the test ends. */
  async function visitFolder(folder: string, headers?: Record<string, string>): Promise<Tab & { site: Site }> {
    const site = await serveFolder(folder, headers);
    onTestFinished(site.close);
    return { ...(await visit(site.url)), site };
  }

  return { open, visit, visitFolder };
}
