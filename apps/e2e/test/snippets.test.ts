import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { describe, expect, onTestFinished, test } from 'vitest';
import { promisedLines, REPOSITORY, readRepositoryFile, snippetsOf, writeSnippets } from '../support/snippets.ts';

const pages = globSync(['*.md', 'docs/**/*.md', 'packages/*/*.md'], { cwd: REPOSITORY });

describe.each(pages.filter((page) => snippetsOf(page).length > 0))('%s', (page) => {
  const snippets = snippetsOf(page);

  for (const [index, { code, language, fileName, testedBy }] of snippets.entries()) {
    const name = `block ${index + 1}`;
    if (testedBy) {
      test(`${name} is taken up by ${testedBy}`, () => {
        expect(readRepositoryFile(testedBy)).toContain(page);
        expect(fileName, 'another test can only run a block that has a file name').toBeDefined();
      });
    } else if (fileName) {
      test(`${name} is loaded by another block`, () => {
        expect(snippets.some((other) => other.code !== code && other.code.includes(fileName))).toBe(true);
      });
    } else {
      test(`${name} runs`, async () => {
        const folder = writeSnippets(page);
        onTestFinished(() => rmSync(folder, { recursive: true }));
        writeFileSync(join(folder, `main.${language}`), code);
        const loader = language === 'ts' ? ['--import', 'tsx'] : [];
        const { stdout } = await execa(process.execPath, [...loader, `main.${language}`], { cwd: folder });
        for (const line of promisedLines(code)) expect(stdout).toContain(line);
      });
    }
  }
});
