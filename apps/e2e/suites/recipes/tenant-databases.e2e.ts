import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { REPOSITORY } from '../../support/snippets.ts';
import { recipe } from './support.ts';

// Not a dependency of the workspace, whose install would then need a compiler. It is kept for the next run.
const SQLITE = join(REPOSITORY, `apps/e2e/.cache/better-sqlite3-12-abi${process.versions.modules}`);

beforeAll(async () => {
  if (existsSync(join(SQLITE, 'node_modules/better-sqlite3/build/Release/better_sqlite3.node'))) return;
  // Where no binary can be downloaded, SQLite compiles several times faster unoptimized.
  const env = { CFLAGS: '-O0', CXXFLAGS: '-O0', JOBS: 'max' };
  await execa('npm', ['install', '--prefix', SQLITE, '--no-audit', '--no-fund', 'better-sqlite3@12'], { env });
});

const fileOf = (tenant: string) => `${createHash('sha256').update(tenant).digest('hex')}.db`;

function stage() {
  const { folder, run } = recipe('docs/recipes/tenant-databases.md');
  symlinkSync(join(SQLITE, 'node_modules'), join(folder, 'node_modules'), 'junction');

  async function start() {
    const program = run(['server.js'], { PORT: 0 });
    const failed = program.then(({ stderr }) => Promise.reject(new Error(stderr)));
    const [line] = await Promise.race([once(program.stdout, 'data'), failed]);
    const origin = `http://127.0.0.1:${/\d+/.exec(line)[0]}`;
    const call =
      (method: string) =>
      async (tenant: string, text = ''): Promise<any> => {
        const response = await fetch(`${origin}/?${new URLSearchParams({ tenant, text })}`, { method });
        const body = await response.json();
        return response.ok ? body : response.status;
      };
    async function stop() {
      program.kill('SIGTERM');
      expect(await program).toMatchObject({ exitCode: 0, stderr: '' });
    }
    return { add: call('POST'), find: call('GET'), stop };
  }

  return { folder, start, files: () => readdirSync(join(folder, 'tenants')).sort() };
}

test('names and notes stay text, and outlast a restart', async () => {
  const tenants = ['acme', 'Acme', 'acme ', '../up', '/', '..', ':memory:', 'file:a?mode=memory', '__proto__', 'a\0b'];
  tenants.push("O'Brien & Søn 猫", "'; DROP TABLE notes; --", 'x'.repeat(1000));
  const { folder, start, files } = stage();
  const first = await start();
  for (const tenant of tenants) expect(await first.add(tenant, tenant)).toEqual([{ id: 1 }]);
  await first.stop();
  expect(files()).toEqual(tenants.map(fileOf).sort());
  expect(readdirSync(folder).sort()).toEqual(['node_modules', 'notes.js', 'server.js', 'tenants']);

  const { add, find } = await start();
  for (const tenant of tenants) expect(await find(tenant)).toEqual([{ id: 1, text: tenant }]);
  await add('acme', '50% off');
  expect(await find('acme', '%')).toEqual([{ id: 2, text: '50% off' }]);
  expect(await find('acme', "' OR 1 = 1 --")).toEqual([]);
  expect(await find('')).toBe(400);
});

test('200 tenants have 128 databases open, and lose no note', async () => {
  const { start, files } = stage();
  const { add, find, stop } = await start();
  const tenants = Array.from({ length: 200 }, (_, n) => `tenant ${n}`);
  await Promise.all(tenants.map((tenant) => add(tenant, tenant)));
  // A database has this file for as long as it is open.
  expect(files().filter((name) => name.endsWith('-wal'))).toHaveLength(128);
  expect(await Promise.all(tenants.map((tenant) => find(tenant)))).toEqual(tenants.map((text) => [{ id: 1, text }]));
  await stop();
  expect(files()).toEqual(tenants.map(fileOf).sort());
});

test('writes that come together all count, and a damaged file fails its own tenant alone', async () => {
  const { folder, start } = stage();
  const { add, find } = await start();
  const added = await Promise.all(Array.from({ length: 50 }, () => add('busy', 'note')));
  expect(new Set(added.map(([{ id }]) => id)).size).toBe(50);
  writeFileSync(join(folder, 'tenants', fileOf('damaged')), 'This is no database. '.repeat(50));
  expect(await find('damaged')).toBe(500);
  expect(await find('busy')).toHaveLength(50);
});
