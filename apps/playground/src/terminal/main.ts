import { access, constants, realpath } from 'node:fs/promises';
import { basename, relative, resolve } from 'node:path';
import { parseArgs, styleText } from 'node:util';
import { Inventory } from './inventory.ts';
import { showProgress } from './progress.ts';
import { printable, RAW, type RawPath, toRaw } from './raw-path.ts';
import { count, reasonOf, report } from './report.ts';
import { DISK_LIMIT, scan, THREADS } from './scan.ts';

const USAGE = `Usage: pnpm demo [folder]

Hashes and compresses every file of the folder on threads, and reports duplicates and savings.
It writes nothing and follows no links. The default is this repository's node_modules.`;

const INTERRUPTED = 130;

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function readArguments() {
  try {
    return parseArgs({ allowPositionals: true, options: { help: { type: 'boolean', short: 'h' } } });
  } catch (error) {
    fail(`${(error as Error).message}\n\n${USAGE}`);
  }
}

async function findRoot(argument: string | undefined): Promise<RawPath> {
  // pnpm runs scripts from the workspace's root, and leaves the user's folder in INIT_CWD.
  const path =
    argument === undefined
      ? resolve(import.meta.dirname, '../../../../node_modules')
      : resolve(process.env.INIT_CWD ?? '', argument);
  try {
    await access(path, constants.R_OK);
    return await realpath(path, RAW);
  } catch (error) {
    fail(`Cannot scan ${printable(toRaw(path))}: ${reasonOf(error)}`);
  }
}

async function demo(root: RawPath): Promise<void> {
  const interruption = new AbortController();
  process.on('SIGINT', () => interruption.abort());

  console.log(`Scanning ${printable(root)} on ${count(THREADS, 'thread')}, at most ${DISK_LIMIT} disk tasks at once`);
  const nameOf = (path: RawPath) => printable(relative(root, path) || basename(path));
  const inventory = new Inventory();
  const progress = showProgress(inventory);
  const onProblem = (path: RawPath, error: unknown) => {
    inventory.problems++;
    progress.log(`${styleText('yellow', 'Skipped')} ${nameOf(path)}: ${reasonOf(error)}`);
  };

  const start = performance.now();
  await scan(root, inventory, onProblem, interruption.signal).finally(progress.stop);
  console.log(report(inventory, performance.now() - start, nameOf));
  if (interruption.signal.aborted) {
    console.log('\nInterrupted: these figures cover only the files that were finished.');
    process.exitCode = INTERRUPTED;
  }
}

// A reader such as `head` may leave before the end.
process.stdout.on('error', (error) => (error.code === 'EPIPE' ? process.exit() : fail(error.message)));

const { values, positionals } = readArguments();
if (values.help) console.log(USAGE);
else if (positionals.length > 1) fail(`Expected one folder, but got ${positionals.length}.\n\n${USAGE}`);
else await demo(await findRoot(positionals[0]));
