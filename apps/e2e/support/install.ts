import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { publishedPackages } from '../../../tooling/published-packages.ts';

/** A folder outside the workspace, where nothing resolves but what is installed in it. */
export class Project implements Disposable {
  readonly folder: string;

  constructor(prefix = 'fyflow-') {
    this.folder = realpathSync(mkdtempSync(join(tmpdir(), prefix)));
  }

  /** Takes the text of each file by its path in the project. */
  write(files: Record<string, string>): void {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, path), text);
    }
  }

  /** Runs a program in the project. Rejects, with all that it printed, if it fails or outlasts the timeout. */
  run(program: string, args: string[], env: Record<string, string> = {}, timeout = 120_000) {
    // The package manager that started the tests describes the workspace in these, and points `require` into it.
    const outside = Object.entries(process.env).filter(
      ([name]) => !/^(NODE_PATH$|npm_(package|lifecycle)_)/.test(name),
    );
    return execa(program, args, {
      cwd: this.folder,
      env: { ...Object.fromEntries(outside), NO_COLOR: '1', ...env },
      extendEnv: false,
      stdin: 'ignore',
      timeout,
    });
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  [Symbol.dispose](): void {
    this.remove();
  }
}

export interface InstallOptions {
  /** Those of our packages that the project depends on. Default: `fyflow-scheduler`. */
  packages?: string[];
  /** Other dependencies, as in a package.json. */
  extra?: Record<string, string>;
  manager?: 'npm' | 'pnpm';
  /** How the folder's name starts. */
  prefix?: string;
}

const INSTALL_ARGS = {
  npm: ['install', '--prefer-offline', '--no-audit', '--no-fund'],
  pnpm: ['install', '--prefer-offline', '--no-frozen-lockfile'],
};

/** Installs the tarballs of `pnpm pack:all` into an empty ES module project. The caller removes it. */
export async function installProject(options: InstallOptions = {}): Promise<Project> {
  const { packages = ['fyflow-scheduler'], extra, manager = 'npm', prefix } = options;
  const overrides = tarballs();
  const dependencies = { ...Object.fromEntries(packages.map((name) => [name, overrides[name]])), ...extra };
  const project = new Project(prefix);
  // The overrides stand in for a registry: each package still gets only what its manifest asks for.
  project.write({
    'package.json': JSON.stringify({ name: 'app', private: true, type: 'module', dependencies, overrides }, null, 2),
    ...(manager === 'pnpm' && { 'pnpm-workspace.yaml': JSON.stringify({ overrides }) }),
  });
  await project.run(manager, INSTALL_ARGS[manager]);
  return project;
}

/** The `file:` specifier of each published package, by its name. */
function tarballs(): Record<string, string> {
  const specifiers: Record<string, string> = {};
  for (const { name, tarball } of publishedPackages()) {
    if (!existsSync(tarball)) throw new Error(`${tarball} is missing. Run "pnpm pack:all" first`);
    specifiers[name] = `file:${tarball}`;
  }
  return specifiers;
}
