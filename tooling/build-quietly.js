// `pnpm build` for the scripts whose own output is the point. turbo has no flag that silences it until a failure.
import { spawnSync } from 'node:child_process';

if (process.stderr.isTTY) process.stderr.write('Building…\r');
const { status, stdout, stderr } = spawnSync('pnpm build', { shell: true, encoding: 'utf8' });
if (process.stderr.isTTY) process.stderr.clearLine(0);
if (status !== 0) {
  process.stderr.write(stdout + stderr);
  process.exitCode = 1;
}
