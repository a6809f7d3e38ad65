import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { type InstallOptions, installProject, type Project } from './install.ts';
import { REPOSITORY } from './snippets.ts';

/** Installs the packed packages for the tests of this file, beside the contract suite and the files of a fixture. */
export function useProject(fixture: string, options?: InstallOptions): () => Project {
  let project: Project;
  beforeAll(async () => {
    project = await installProject(options);
    cpSync(join(REPOSITORY, 'apps/e2e/suites/browser', fixture), project.folder, { recursive: true });
    cpSync(join(REPOSITORY, 'apps/e2e/suites/browser/try-pool.js'), join(project.folder, 'try-pool.js'));
    cpSync(join(REPOSITORY, 'apps/e2e/contract'), join(project.folder, 'contract'), { recursive: true });
  });
  afterAll(() => project?.remove());
  return () => project;
}
