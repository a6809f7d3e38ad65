// An install from a git URL gets the repository's root package, and cannot follow `workspace:` dependencies.
// This fills the root's dist/ with the meta-package and, in a node_modules of its own, the packages that it needs.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type PublishedPackage, publishedPackages, ROOT } from './published-packages.ts';

const META = 'fyflow-scheduler';
const DIST = join(ROOT, 'dist');

const packages = new Map(publishedPackages().map((found) => [found.name, found]));
const built = new Set<PublishedPackage>();

function build(name: string): void {
  const found = packages.get(name);
  if (!found || built.has(found)) return;
  for (const dependency of Object.keys(found.dependencies ?? {})) build(dependency);
  execSync('npm run build', { cwd: found.folder, stdio: 'inherit' });
  built.add(found);
  // npm knows nothing of this workspace, so the next package could not find this one.
  const link = join(ROOT, 'node_modules', name);
  mkdirSync(dirname(link), { recursive: true });
  if (!existsSync(link)) symlinkSync(found.folder, link, 'junction');
}

// `prepare` also runs at each `pnpm install` of the workspace, and npm runs it twice.
const isWorkspaceInstall =
  process.env.npm_lifecycle_event === 'prepare' && existsSync(join(ROOT, 'packages', META, 'node_modules/@fyflow'));

if (!isWorkspaceInstall && !existsSync(DIST)) {
  build(META);
  for (const { name, folder } of built) {
    if (name === META) cpSync(join(folder, 'dist'), DIST, { recursive: true });
    else {
      for (const part of ['package.json', 'dist']) {
        cpSync(join(folder, part), join(DIST, 'node_modules', name, part), { recursive: true });
      }
    }
  }
}
