// After `changeset version`: carries the new version to the two manifests that changesets does not know.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { publishedPackages, ROOT } from './published-packages.ts';

const version = publishedPackages().find(({ name }) => name === 'fyflow-scheduler')?.version;

for (const path of [join(ROOT, 'package.json'), join(ROOT, 'packages/jsr/deno.json')]) {
  const text = readFileSync(path, 'utf8');
  writeFileSync(path, text.replace(/(?<="version": "|npm:fyflow-scheduler@\^)[^"]+/g, `${version}`));
}
