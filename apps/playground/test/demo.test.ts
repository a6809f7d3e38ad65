import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, linkSync, lstatSync, readdirSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import prettyBytes from 'pretty-bytes';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { buildDemo, makeFolder, runDemo, startDemo, unprivilegedProgram } from './run-demo.ts';

const preload = (source) => ['--import', `data:text/javascript,${encodeURIComponent(source)}`];

/** A sparse file, which takes no room on disk. */
function folderWithZeros(bytes, others = {}) {
  const folder = makeFolder({ zeros: '', ...others });
  truncateSync(join(folder, 'zeros'), bytes);
  return folder;
}

beforeAll(buildDemo);

describe('the report', () => {
  it('lists duplicates across nested folders, with savings and throughput', async () => {
    const text = 'all work and no play '.repeat(1000);
    const folder = makeFolder({ 'a.txt': text, 'x/y/z/b.txt': text, 'x/c.txt': text, noise: randomBytes(21_000) });
    const { code, stdout, stderr } = await runDemo([folder]);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toContain('3 copies of 21 kB\n    a.txt\n    x/c.txt\n    x/y/z/b.txt\n');
    expect(stdout).toMatch(/Read +4 files in 4 folders, 84 kB/);
    expect(stdout).toMatch(/Duplicates +removing 2 files would save 42 kB \(50%\)/);
    expect(stdout).toContain(`would save ${prettyBytes(3 * (text.length - gzipSync(text).length))} (75%)`);
    expect(stdout).toMatch(/Throughput +[\d.]+ \w+\/s, [\d,]+ files?\/s, in \d/);
  });

  it('tells apart large files that differ only in their last byte', async () => {
    const body = randomBytes(3 * 2 ** 20);
    const ending = (byte) => Buffer.concat([body, Buffer.of(byte)]);
    const { stdout } = await runDemo([makeFolder({ a: ending(1), b: ending(2), c: ending(1) })]);
    expect(stdout).toContain('2 copies of 3.15 MB\n    a\n    c\n');
  });

  it('counts neither hard links nor empty files as duplicates', async () => {
    const folder = makeFolder({ file: 'content', empty: '', void: '' });
    linkSync(join(folder, 'file'), join(folder, 'alias'));
    const { stdout } = await runDemo([folder]);
    expect(stdout).toMatch(/Read +3 files in 1 folder, 7 B\nPassed over 1 extra hard link\nDuplicates +none/);
  });

  it('has only zeros for an empty folder', async () => {
    const { code, stdout } = await runDemo([makeFolder()]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/Read +0 files in 1 folder, 0 B\nDuplicates +none\nGzip +would save 0 B \(0%\)/);
  });
});

describe('progress', () => {
  it('is plain lines when piped', async () => {
    const { stdout } = await runDemo([makeFolder({ a: 'one', b: 'two' })]);
    expect(stdout).toContain('\n2 of 2 files, 6 B of 6 B\n');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  it('is a bar on a terminal, with problems above it', async () => {
    const folder = makeFolder({ a: 'one' });
    symlinkSync('nowhere', join(folder, 'dangling'));
    const { stdout } = await runDemo([folder], { nodeFlags: preload('process.stdout.isTTY = true') });
    expect(stdout).toMatch(/dangling: broken link\n.*[░█]{24} \d+%/s);
  });
});

describe('the folder', () => {
  it('is left exactly as it was', async () => {
    const folder = makeFolder({ a: 'same', 'sub/b': 'same' });
    const snapshot = () =>
      ['.', ...readdirSync(folder, { recursive: true })].map((name) => [name, lstatSync(join(folder, name)).ctimeMs]);
    const before = snapshot();
    expect((await runDemo([folder])).code).toBe(0);
    expect(snapshot()).toEqual(before);
  });

  it('is relative to where the command was typed', async () => {
    const { stdout } = await runDemo(['sub'], { env: { INIT_CWD: makeFolder({ 'sub/a': 'in', b: 'out' }) } });
    expect(stdout).toMatch(/Read +1 file in 1 folder, 2 B/);
  });

  it('may be a single file, or a link to a folder', async () => {
    const folder = makeFolder({ 'sub/a': 'one', b: 'other' });
    symlinkSync('sub', join(folder, 'link'));
    expect((await runDemo([join(folder, 'b')])).stdout).toMatch(/Read +1 file in 0 folders, 5 B/);
    expect((await runDemo([join(folder, 'link')])).stdout).toMatch(/Read +1 file in 1 folder, 3 B/);
  });

  it('gets one clear line when it is missing', async () => {
    const missing = join(makeFolder(), 'missing');
    const stderr = `Cannot scan ${missing}: no such file or directory\n`;
    expect(await runDemo([missing])).toEqual({ code: 1, stdout: '', stderr });
  });

  it.each([[['a', 'b']], [['--fast']]])('is not guessed from %j', async (args) => {
    expect(await runDemo(args)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Usage: pnpm demo [folder]'),
    });
  });
});

describe('awkward entries', () => {
  it('names an unreadable file and an unreadable folder, and reads the rest', async () => {
    const folder = makeFolder({ secret: 'hidden', 'vault/a': 'hidden', open: 'shown' });
    chmodSync(join(folder, 'open'), 0o644);
    for (const name of ['secret', 'vault']) chmodSync(join(folder, name), 0);
    onTestFinished(() => chmodSync(join(folder, 'vault'), 0o700));
    const { code, stdout } = await runDemo([folder], { program: await unprivilegedProgram() });
    expect(code).toBe(0);
    expect(stdout).toContain('Skipped secret: permission denied\n');
    expect(stdout).toContain('Skipped vault: permission denied\n');
    expect(stdout).toMatch(/Read +1 file in 1 folder, 5 B\nProblems +2/);
  });

  it('names link loops and broken links, and follows no link', async () => {
    const folder = makeFolder({ 'sub/file': 'one' });
    const links = { 'sub/up': '..', ping: 'pong', pong: 'ping', dangling: 'nowhere', out: makeFolder({ a: 'far' }) };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, name));
    const { code, stdout } = await runDemo([folder]);
    expect(code).toBe(0);
    expect(stdout).toContain('Skipped sub/up: link loop: it leads back to a folder that holds it\n');
    expect(stdout).toContain('Skipped ping: link loop: it never reaches a file\n');
    expect(stdout).toContain('Skipped dangling: broken link\n');
    expect(stdout).toMatch(/Read +1 file in 2 folders, 3 B\nPassed over 5 symbolic links\nProblems +4/);
  });

  it('does not wait on a pipe or a socket', async () => {
    const folder = makeFolder({ file: 'one' });
    execFileSync('mkfifo', [join(folder, 'pipe')]);
    const server = createServer().listen(join(folder, 'socket'));
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    expect((await runDemo([folder])).stdout).toMatch(/Read +1 file in 1 folder, 3 B\nPassed over 2 special files/);
  });

  it('prints control characters in names as text', async () => {
    const folder = makeFolder({ 'red\x1b[31m\n': 'same', 'café \u202e{bar}': 'same' });
    symlinkSync('nowhere', join(folder, 'bell\x07'));
    const { stdout } = await runDemo([folder]);
    expect(stdout).toContain('    café \\u{202e}{bar}\n    red\\u{1b}[31m\\u{a}\n');
    expect(stdout).toContain('Skipped bell\\u{7}: broken link');
  });

  // Other systems refuse to create such a name.
  it.runIf(process.platform === 'linux')('reads a file whose name is not UTF-8', async () => {
    const folder = makeFolder({ plain: 'same' });
    writeFileSync(Buffer.concat([Buffer.from(`${folder}/z`), Buffer.of(0xff)]), 'same');
    expect((await runDemo([folder])).stdout).toContain('    plain\n    z\ufffd\n');
  });

  it('needs far less memory than a large file holds', { timeout: 120_000 }, async () => {
    const nodeFlags = preload(`process.on('exit', () => console.error(process.resourceUsage().maxRSS))`);
    const { stdout, stderr } = await runDemo([folderWithZeros(600e6)], { nodeFlags });
    expect(stdout).toMatch(/Read +1 file in 1 folder, 600 MB/);
    expect(Math.max(...stderr.match(/\d+/g)) * 1024).toBeLessThan(400e6);
  });
});

describe('ending early', () => {
  it('stops in the middle of a huge file on Ctrl-C, and reports what was finished', async () => {
    const demo = startDemo([folderWithZeros(500e9, { small: 'done' })]);
    await demo.printed(/of 2 files, [\d.]+ [MG]B of/);
    demo.child.kill('SIGINT');
    const { code, stdout, stderr } = await demo.ended;
    expect({ code, stderr }).toEqual({ code: 130, stderr: '' });
    expect(stdout).toMatch(/Read +1 file in 1 folder, 4 B\nDuplicates.*Interrupted/s);
  });

  it('fails once, not for each file, when its threads cannot start', async () => {
    const program = await unprivilegedProgram();
    rmSync(join(program, '../digest-worker.js'));
    const { code, stdout, stderr } = await runDemo([makeFolder({ a: 'one', b: 'two' })], { program });
    expect(code).toBe(1);
    expect(stderr).toContain('digest-worker.js');
    expect(stdout).not.toContain('Skipped');
  });

  it('ends quietly when its reader leaves', async () => {
    const demo = startDemo([folderWithZeros(500e9)]);
    await demo.printed(/Scanning/);
    demo.child.stdout.destroy();
    expect(await demo.ended).toMatchObject({ code: 0, stderr: '' });
  });
});
