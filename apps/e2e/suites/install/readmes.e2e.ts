import { expect, onTestFinished, test } from 'vitest';
import { installProject } from '../../support/install.ts';
import { writeSnippets } from '../../support/snippets.ts';

test.each([
  ['packages/core/README.md', ['@fyflow/core'], 'HELLO'],
  ['packages/limits/README.md', ['@fyflow/core', '@fyflow/limits'], 'visited example.com'],
  ['packages/runtime-node/README.md', ['@fyflow/core', '@fyflow/runtime-node'], '49 64'],
  ['packages/fyflow-scheduler/README.md', ['fyflow-scheduler'], '49\n1\n4\n9'],
])('the example of %s runs with only %j installed', async (page, packages, printed) => {
  const project = await installProject({ packages, manager: 'pnpm' });
  onTestFinished(() => project.remove());
  writeSnippets(page, project.folder);
  expect((await project.run(process.execPath, ['main.js'])).stdout).toBe(printed);
});
