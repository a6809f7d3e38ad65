import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');

export interface PublishedPackage {
  name: string;
  version: string;
  folder: string;
  /** Where `pnpm pack:all` puts it. */
  tarball: string;
  dependencies?: Record<string, string>;
}

/** The packages of the workspace that go to npm. */
export function publishedPackages(): PublishedPackage[] {
  return readdirSync(join(ROOT, 'packages')).flatMap((folderName) => {
    const folder = join(ROOT, 'packages', folderName);
    if (!existsSync(join(folder, 'package.json'))) return [];
    const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const tarball = `${manifest.name.replace('@', '').replace('/', '-')}-${manifest.version}.tgz`;
    return manifest.private ? [] : [{ ...manifest, folder, tarball: join(ROOT, '.cache/packs', tarball) }];
  });
}
