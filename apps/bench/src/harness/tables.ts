import { styleText } from 'node:util';
import Table from 'cli-table3';
import type { Unit } from './suite.ts';
import type { Standing, Verdict } from './verdict.ts';

const COLOURS = { met: 'green', missed: 'yellow', failed: 'red', 'not judged': 'dim' } as const;

const figure = (value: number) =>
  value.toLocaleString('en-US', { maximumSignificantDigits: Math.abs(value) >= 1 ? 4 : 2 });
export const withUnit = (digits: string, unit: Unit): string => `${digits}${unit.startsWith('%') ? '' : ' '}${unit}`;
const amount = (value: number, unit: Unit) => withUnit(figure(value), unit);
const times = (ratio: number) => `${ratio.toFixed(2)}x`;
const medianOf = (standing?: Standing) =>
  standing?.median === undefined ? '' : amount(standing.median, standing.unit);

export function table(head: string[], rightAligned: number[], lines: string[][]): string {
  const colAligns = head.map((_, column) => (rightAligned.includes(column) ? 'right' : 'left'));
  const result = new Table({ head, colAligns, style: { head: [], border: [], compact: true } });
  result.push(...lines);
  return result.toString();
}

export function standingsTable(standings: Standing[]): string {
  const works = [...new Set(standings.map(({ work }) => work))];
  const lines = works.flatMap((work) =>
    standings
      .filter((standing) => standing.work === work)
      .map((standing, index) => [
        index === 0 ? work : '',
        standing.name,
        medianOf(standing),
        String(standing.values.length),
        standing.values.length > 1
          ? `${figure(Math.min(...standing.values))} to ${figure(Math.max(...standing.values))}`
          : '',
        (standing.failure ?? standing.breach ?? standing.note ?? '').replace(/\s+/g, ' ').slice(0, 90),
      ]),
  );
  return table(['Work', 'Contestant', 'Median', 'Runs', 'Range', 'Note'], [2, 3, 4], lines);
}

export function targetOf({ target, ours }: Verdict): string {
  if (!target || !ours) return '';
  if ('ratio' in target) return `≥ ${times(target.ratio)}`;
  return 'atLeast' in target ? `≥ ${amount(target.atLeast, ours.unit)}` : `≤ ${amount(target.atMost, ours.unit)}`;
}

export function verdictsTable(verdicts: Verdict[]): string {
  const lines = verdicts.map((verdict) => [
    verdict.row,
    medianOf(verdict.ours),
    verdict.best?.name ?? '',
    medianOf(verdict.best),
    verdict.ratio === undefined ? '' : times(verdict.ratio),
    targetOf(verdict),
    styleText(COLOURS[verdict.status], verdict.status),
  ]);
  return table(['Row', 'Ours', 'Best rival', 'Its figure', 'Ratio', 'Target', ''], [1, 3, 4, 5], lines);
}
