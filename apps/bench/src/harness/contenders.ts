import { idOf, isOurs, type Row } from './suite.ts';
import { merit, rankRivals, type Standing } from './verdict.ts';

/** Runs differ by about a tenth, so a rival below this share of the best is unlikely to overtake it. */
export const CONTENDING_SHARE = 0.7;

function closeRivals(row: Row, standings: Standing[]): Standing[] {
  const rivals = rankRivals(row, standings);
  const best = Math.max(...rivals.map(merit));
  return rivals.filter((rival) => merit(rival) >= CONTENDING_SHARE * best);
}

/** The ids of those worth more runs than one: all of ours, and each rival that may yet decide a row's ratio. */
export function contendersOf(rows: Row[], standings: Standing[]): Set<string> {
  const deciding = rows.flatMap((row) => [row.ours, ...closeRivals(row, standings)]);
  return new Set([...standings.filter(isOurs), ...deciding].map(idOf));
}
