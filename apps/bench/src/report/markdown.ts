import { markdownTable } from 'markdown-table';
import { bareThreads } from '../drivers/bare-threads.ts';
import { isOurs } from '../harness/suite.ts';
import { targetOf, withUnit } from '../harness/tables.ts';
import type { Standing, Verdict } from '../harness/verdict.ts';
import { libraryOf, threeDigits } from './labels.ts';
import { type MergedRow, nodesOf } from './results.ts';

/** Another setup of ours is a yardstick, and bare threads are a ceiling. */
const isPeer = (rival: Standing) => !isOurs(rival) && rival.name !== bareThreads.name;

function figureOf(standing: Standing | undefined): string {
  if (standing?.failure) return 'failed';
  return standing?.median === undefined ? '' : withUnit(threeDigits(standing.median), standing.unit);
}

/** A row without a ratio has only our figure to compare between versions. */
function nodeCell(verdict: Verdict | undefined): string {
  if (!verdict?.best || verdict.ratio === undefined) return figureOf(verdict?.ours);
  const ratio = `${threeDigits(verdict.ratio)}x`;
  return verdict.ratio < 1 && isPeer(verdict.best) ? `**${ratio}**` : ratio;
}

/** The figures and the result are those of the newest Node that ran the row. */
function lineOf({ name, verdicts }: MergedRow, nodes: string[]): string[] {
  const byNode = nodes.map((node) => verdicts.get(node));
  const newest = byNode.find(Boolean) as Verdict;
  const { ours, best, status } = newest;
  return [
    name,
    figureOf(ours),
    best ? (isOurs(best) ? best.name : libraryOf(best)) : '',
    figureOf(best),
    ...byNode.map(nodeCell),
    targetOf(newest),
    status === 'not judged' ? '' : status,
  ];
}

function tableOf(rows: MergedRow[]): string {
  const nodes = nodesOf(rows);
  const head = ['Row', 'fyflow', 'Best rival', 'Its figure', ...nodes, 'Target', 'Result'];
  const align = ['', 'r', '', 'r', ...nodes.map(() => 'r'), 'r', ''];
  return markdownTable([head, ...rows.map((row) => lineOf(row, nodes))], { align, alignDelimiters: false });
}

/** A table for each suite, under its name. */
export function markdownOf(rows: MergedRow[]): string {
  return [...new Set(rows.map(({ suite }) => suite))]
    .map((suite) => `## ${suite}\n\n${tableOf(rows.filter((row) => row.suite === suite))}`)
    .join('\n\n');
}
