import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';

const app = join(import.meta.dirname, '..');
const built = (file) => join(app, 'dist/terminal', file);

export const buildDemo = () => execFileSync('npm', ['run', 'build:terminal'], { cwd: app });

export function makeFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'fyflow-demo-')));
  chmodSync(folder, 0o755);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function startDemo(args, { env = {}, program = built('main.js'), nodeFlags = [] } = {}) {
  const { FORCE_COLOR: _, ...inherited } = process.env;
  const child = spawn(process.execPath, [...nodeFlags, program, ...args], {
    cwd: app,
    env: { ...inherited, ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  return {
    child,
    ended: once(child, 'close').then(([code]) => ({ code, ...output })),
    async printed(pattern) {
      while (!pattern.test(output.stdout)) await once(child.stdout, 'data');
    },
  };
}

export const runDemo = (args, options) => startDemo(args, options).ended;

/**
 * Root can read anything, so under root the demo must run as nobody. That user may be shut out of the
 * repository, hence a bundle in a folder that is open to all.
 */
export async function unprivilegedProgram() {
  const outdir = makeFolder({ 'package.json': '{ "type": "module" }' });
  const { outputFiles } = await build({
    entryPoints: ['main.js', 'digest-worker.js'].map(built),
    outdir,
    bundle: true,
    write: false,
    platform: 'node',
    format: 'esm',
    banner: {
      js: `const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);
           if (process.getuid() === 0) process.setuid(65534);`,
    },
  });
  for (const { path, text } of outputFiles) {
    writeFileSync(path, text);
    chmodSync(path, 0o644);
  }
  return join(outdir, 'main.js');
}
