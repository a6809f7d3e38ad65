import { EventEmitter, on, once } from 'node:events';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { recipe, serve } from './support.ts';

const picture = () => sharp({ create: { width: 600, height: 300, channels: 3, background: 'teal' } });
const JPEG = await picture().jpeg().toBuffer();
const BROKEN = 0;

const photos = (bucket: string, count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${bucket}/${n}.jpg`, JPEG]));
const keysOf = (files: object) => Object.keys(files).map((path) => `${path}.webp`);

/** The recipe among these files, and a store whose status for each upload comes from `answer`. */
async function stage(files: Record<string, Buffer | string>, answer = (_key: string): number | Promise<number> => 200) {
  const { folder, run } = recipe('docs/recipes/thumbnails.md');
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const [sent, stored, changes] = [[] as string[], new Map<string, Buffer>(), new EventEmitter()];
  const STORE_URL = await serve(async (request, response) => {
    const key = decodeURIComponent(request.url.slice(1));
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    sent.push(key);
    const answered = answer(key);
    changes.emit('change');
    const status = await answered;
    if (status === BROKEN) return void response.destroy();
    if (status === 200) stored.set(key, body);
    changes.emit('change');
    response.writeHead(status).end();
  });
  return {
    sent,
    stored,
    journal: join(folder, 'done.txt'),
    start: (...folders: string[]) => run(['main.js', ...folders], { STORE_URL }),
    async until(isSo: () => boolean) {
      while (!isSo()) await once(changes, 'change');
    },
  };
}

function gate() {
  let open: (status: number) => void;
  const opened = new Promise<number>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

test('every image gets a key of its own, whatever its name, and bad files are named', async () => {
  const good = {
    'my pics/IMG 0001 (copy) [2].JPG': JPEG,
    'my pics/cat.jpg': JPEG,
    'my pics/cat.png': await picture().png().toBuffer(),
    'my pics/2024/Ünï 猫 🐈/cat.jpg': JPEG,
    'my pics/cafe\u0301.Jpeg': JPEG,
    'my pics/100% #1 a+b&c?.jpg': JPEG,
    'my pics/"two\nlines".jpg': JPEG,
    'my pics/album.jpg/really a jpeg.png': JPEG,
    'my pics/upright.jpg': await picture().withMetadata({ orientation: 6 }).jpeg().toBuffer(),
  };
  const bad = { 'my pics/empty.jpg': '', 'my pics/text.png': 'Not found', 'my pics/cut.jpg': JPEG.subarray(0, -400) };
  const others = { 'my pics/notes.txt': 'x', 'my pics/.DS_Store': 'x', 'my pics/._cat.jpg': 'x' };
  const { start, sent, stored } = await stage({ ...good, ...bad, ...others });

  const { exitCode, stderr } = await start('./my pics/');
  expect(sent.toSorted()).toEqual(keysOf(good).sort());
  expect([exitCode, stderr.match(/^my pics.*?(?=: )/gm).sort()]).toEqual([1, Object.keys(bad).sort()]);
  expect(stderr).toMatch(/100%.* 12\/12/);
  const sizeOf = (name: string) => sharp(stored.get(`my pics/${name}.webp`)).metadata();
  expect(await sizeOf('cat.png')).toMatchObject({ format: 'webp', width: 256, height: 128 });
  expect(await sizeOf('upright.jpg')).toMatchObject({ width: 128, height: 256 });

  expect((await start('my pics')).stderr).toMatch(/100%.* 3\/3/);
  expect(sent).toHaveLength(9);
});

test('a stalled bucket has four uploads, and holds up no other', async () => {
  const { opened, open } = gate();
  const files = { ...photos('slow', 60), ...photos('quick', 30) };
  const { start, sent, stored, until } = await stage(files, (key) => (key.startsWith('slow') ? opened : 200));
  const program = start('slow', 'quick');
  await until(() => stored.size === 30 && sent.length >= 34);
  expect(sent).toHaveLength(34);
  open(200);
  expect([(await program).exitCode, stored.size]).toEqual([0, 90]);
});

test('an upload is sent again after a 429, a 503 or a broken connection, but not after a 403', async () => {
  const troubles = [429, 503, BROKEN, 403];
  const { start, sent, stored } = await stage(photos('a', 4), () => troubles.shift() ?? 200);
  const { exitCode, stderr } = await start('a');
  expect([exitCode, sent.length, stored.size]).toEqual([1, 7, 3]);
  expect(stderr).toContain(`${sent[3].replace('.webp', '')}: HTTP 403`);
});

test('Ctrl-C finishes the files in progress, and the next run does the rest', async () => {
  const { opened, open } = gate();
  const files = photos('a', 40);
  const { start, sent, stored, until } = await stage(files, () => opened);
  const program = start('a');
  await until(() => sent.length === 4);
  const output = on(program.stderr, 'data');
  program.kill('SIGINT');
  for await (const [text] of output) if (String(text).includes('Finishing')) break;
  open(200);
  const { exitCode, stderr } = await program;
  expect([exitCode, stored.size]).toEqual([130, 8]);
  expect(stderr).not.toContain('.jpg');

  expect((await start('a')).exitCode).toBe(0);
  expect(sent.toSorted()).toEqual(keysOf(files).sort());
});

test('after a kill, neither an unconfirmed upload nor a half-written line counts as done', async () => {
  let answers = 6;
  const files = photos('a', 20);
  const { start, sent, stored, until, journal } = await stage(files, () => (answers-- > 0 ? 200 : gate().opened));
  const program = start('a');
  await until(() => sent.length === 10);
  program.kill('SIGKILL');
  await program;
  const { origin } = new URL(/"(.+)"/.exec(readFileSync(journal, 'utf8'))[1]);
  appendFileSync(journal, `\n"${origin}/${sent[9]}`);

  answers = Number.POSITIVE_INFINITY;
  expect((await start('a')).exitCode).toBe(0);
  expect([...stored.keys()].sort()).toEqual(keysOf(files).sort());
  expect((await start('a')).stderr).toContain(' 0/0');
});
