import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Writes files into a folder that lasts until the test ends. Returns a function from a file's name to its path. */
export function writeFiles(files: Record<string, string>) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'fyflow-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return (name: string) => join(folder, name);
}

/** The path of one such file. */
export function tempFile(name: string, text: string): string {
  return writeFiles({ [name]: text })(name);
}
