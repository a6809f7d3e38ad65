import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { useChromium } from '../../support/browser.ts';
import { type Site, serveFolder } from '../../support/browser-site.ts';
import { REPOSITORY, scratchFolder } from '../../support/snippets.ts';

const APP = join(REPOSITORY, 'apps/playground');
export const WORKER_FILES = '**/*-worker-*.js';

export interface Stage {
  page: Page;
  button(name: string): Locator;
  text(testId: string): Promise<string>;
  count(testId: string): Promise<number>;
  log(): Promise<string>;
}

export const eventually = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 30_000 });

/** Builds and serves the playground for the tests of this file. */
export function useBuild(): { folder: string; site: () => Site } {
  const folder = scratchFolder();
  let site: Site;
  beforeAll(async () => {
    const options = { cwd: APP, env: { NODE_ENV: 'production' } };
    await execa(join(APP, 'node_modules/.bin/vite'), ['build', '--outDir', folder], options);
    site = await serveFolder(folder);
  });
  afterAll(() => {
    site?.close();
    rmSync(folder, { recursive: true });
  });
  return { folder, site: () => site };
}

/** Gives a way to open a scene in Chromium. `prepare` runs before the page loads. An uncaught error fails the test. */
export function useScenes(): (scene: string, prepare?: (page: Page) => Promise<unknown>) => Promise<Stage> {
  const chromium = useChromium();
  const { site } = useBuild();
  return async (scene, prepare) => {
    const { page, uncaught } = await chromium.visit('about:blank');
    onTestFinished(() => expect(uncaught).toEqual([]));
    await prepare?.(page);
    await page.goto(`${site().url}#${scene}`);
    const text = (testId: string): Promise<string> => page.getByTestId(testId).innerText();
    return {
      page,
      button: (name) => page.getByRole('button', { name }).first(),
      text,
      count: async (testId) => Number((await text(testId)).replaceAll(',', '')),
      log: () => page.getByRole('log').innerText(),
    };
  };
}
