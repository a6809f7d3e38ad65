// Checks the manifest and the types of each tarball that `pnpm pack:all` made.
import { spawnSync } from 'node:child_process';
import { publishedPackages } from './published-packages.ts';

for (const { tarball } of publishedPackages()) {
  const checks = [
    ['publint', 'run', tarball, '--strict'],
    // The packages are ES modules, which `require` loads on every Node that they support.
    ['attw', tarball, '--profile', 'esm-only', '--format', 'ascii', '--no-definitely-typed'],
  ] as const;
  for (const [command, ...args] of checks) {
    const { status, stdout, stderr, error } = spawnSync(command, args, { encoding: 'utf8' });
    console.log(`${status === 0 ? 'ok' : 'FAILED'}: ${command} ${tarball}`);
    if (status === 0) continue;
    console.error(error ?? stdout + stderr);
    process.exitCode = 1;
  }
}
