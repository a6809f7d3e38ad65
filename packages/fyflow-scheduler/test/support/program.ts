import { execFile } from 'node:child_process';
import { tempFile } from './files.ts';
import { LIBRARY_URL } from './harness.ts';

/** Runs a module in a process of its own, with the library as `fyflow`. `code` is null if it had to be killed. */
export function runProgram(
  source: string,
  beforeLoad = '',
): Promise<{ code: unknown; lines: string[]; stderr: string }> {
  const first = beforeLoad && `import ${JSON.stringify(`data:text/javascript,${beforeLoad}`)};`;
  const file = tempFile('main.mjs', `${first}import * as fyflow from ${JSON.stringify(LIBRARY_URL)};\n${source}`);
  return new Promise((resolve) => {
    execFile(process.execPath, [file], { timeout: 20_000 }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, lines: stdout.split('\n').filter(Boolean), stderr }),
    );
  });
}
