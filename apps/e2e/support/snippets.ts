import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { marked } from 'marked';

export const REPOSITORY = fileURLToPath(new URL('../../../', import.meta.url));

/** The text of a file, whose path starts at the repository. */
export function readRepositoryFile(...path: string[]): string {
  return readFileSync(join(REPOSITORY, ...path), 'utf8');
}

export interface Snippet {
  language: string;
  code: string;
  /** From a first line such as `// worker.js`. */
  fileName: string | undefined;
  /** From a comment such as `<!-- tested by apps/e2e/suites/x.e2e.ts -->`, which holds for the rest of its page. */
  testedBy: string | undefined;
}

/** The JavaScript and TypeScript blocks of a page, whose path starts at the repository. */
export function snippetsOf(page: string): Snippet[] {
  const snippets: Snippet[] = [];
  let testedBy: string | undefined;
  marked.walkTokens(marked.lexer(readRepositoryFile(page)), (token) => {
    if (token.type === 'html') testedBy = /<!-- tested by (\S+) -->/.exec(token.raw)?.[1] ?? testedBy;
    if (token.type !== 'code' || !['js', 'ts'].includes(token.lang)) return;
    const fileName = /^\/\/ ([\w./-]+\.[cm]?[jt]s)\b/.exec(token.text)?.[1];
    snippets.push({ language: token.lang, code: token.text, fileName, testedBy });
  });
  return snippets;
}

/** What a block says that it prints, in comments such as `// prints: 42`. A final `…` stands for what varies. */
export function promisedLines(code: string): string[] {
  return [...code.matchAll(/\/\/ prints: (.+?)…?$/gm)].map((match) => match[1]);
}

/** A fresh folder in which the workspace's packages can be imported. */
export function scratchFolder(): string {
  const parent = join(REPOSITORY, 'apps/e2e/.cache');
  mkdirSync(parent, { recursive: true });
  return mkdtempSync(join(parent, 'snippets-'));
}

/** Writes the named blocks of a page into a folder, and returns the folder. */
export function writeSnippets(page: string, folder = scratchFolder()): string {
  for (const { fileName, code } of snippetsOf(page)) {
    if (!fileName) continue;
    mkdirSync(dirname(join(folder, fileName)), { recursive: true });
    writeFileSync(join(folder, fileName), code);
  }
  return folder;
}
