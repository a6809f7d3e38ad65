import { getSystemErrorMap, styleText } from 'node:util';
import prettyBytes from 'pretty-bytes';
import prettyMs from 'pretty-ms';
import type { Duplicates, Inventory } from './inventory.ts';
import type { RawPath } from './raw-path.ts';

const SETS_SHOWN = 5;
const COPIES_SHOWN = 4;

export const count = (n: number, noun: string): string => `${n.toLocaleString('en-US')} ${noun}${n === 1 ? '' : 's'}`;

const percent = new Intl.NumberFormat('en-US', { style: 'percent', maximumSignificantDigits: 2 });
const sum = (numbers: number[]) => numbers.reduce((total, n) => total + n, 0);
const field = (label: string, text: string) => `${styleText('bold', label.padEnd(12))}${text}`;

/** A system error's own message repeats the path, unescaped. */
export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

function duplicateLines(sets: Duplicates[], nameOf: (path: RawPath) => string): string[] {
  const lines = sets.slice(0, SETS_SHOWN).flatMap(({ files, size }) => {
    const names = files.map((file) => file.names.map(nameOf).sort()[0]).sort();
    return [
      `  ${files.length} copies of ${prettyBytes(size)}`,
      ...names.slice(0, COPIES_SHOWN).map((name) => `    ${name}`),
      ...(names.length > COPIES_SHOWN ? [`    and ${names.length - COPIES_SHOWN} more`] : []),
    ];
  });
  if (sets.length > SETS_SHOWN) lines.push(`  and ${count(sets.length - SETS_SHOWN, 'smaller set')}`);
  return lines.length > 0 ? [styleText('bold', 'Largest duplicates'), ...lines, ''] : [];
}

export function report(inventory: Inventory, elapsedMs: number, nameOf: (path: RawPath) => string): string {
  const files = [...inventory.files.values()];
  const digests = files.flatMap(({ digest }) => digest ?? []);
  const bytes = sum(digests.map((digest) => digest.bytes));
  // Nobody would keep a compressed file that came out larger.
  const saved = sum(digests.map((digest) => Math.max(0, digest.bytes - digest.gzippedBytes)));
  const sets = inventory.duplicates();
  const spareCopies = sum(sets.map((set) => set.files.length - 1));
  const share = (part: number) => `${prettyBytes(part)} (${percent.format(bytes && part / bytes)})`;
  const perSecond = (amount: number) => Math.round((amount / elapsedMs) * 1000);
  const passedOver = Object.entries({
    'extra hard link': sum(files.map(({ names }) => names.length - 1)),
    'symbolic link': inventory.links,
    'special file': inventory.specialFiles,
  }).flatMap(([noun, n]) => (n > 0 ? count(n, noun) : []));

  return [
    '',
    ...duplicateLines(sets, nameOf),
    field('Read', `${count(digests.length, 'file')} in ${count(inventory.folders, 'folder')}, ${prettyBytes(bytes)}`),
    ...(passedOver.length > 0 ? [field('Passed over', passedOver.join(', '))] : []),
    ...(inventory.problems > 0 ? [field('Problems', `${inventory.problems}, listed above`)] : []),
    field(
      'Duplicates',
      spareCopies > 0
        ? `removing ${count(spareCopies, 'file')} would save ${share(sum(sets.map((set) => set.spareBytes)))}`
        : 'none',
    ),
    field('Gzip', `would save ${share(saved)}`),
    field(
      'Throughput',
      `${prettyBytes(perSecond(inventory.bytesRead))}/s, ${count(perSecond(digests.length), 'file')}/s, in ${prettyMs(elapsedMs)}`,
    ),
  ].join('\n');
}
