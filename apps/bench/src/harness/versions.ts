import { readFileSync } from 'node:fs';

const manifest = (folder: string) =>
  JSON.parse(readFileSync(new URL(`../../${folder}/package.json`, import.meta.url), 'utf8'));

/** The installed version of each dependency that one of the contestants is named after. */
export function versionsOf(contestantNames: string[]): Record<string, string> {
  const libraries = new Set(contestantNames.map((name) => name.split(/[ ,]/)[0]));
  return Object.fromEntries(
    Object.keys(manifest('.').dependencies)
      .filter((library) => library === 'fyflow-scheduler' || libraries.has(library))
      .map((library) => [library, manifest(`node_modules/${library}`).version]),
  );
}
