import { median } from 'simple-statistics';
import { idOf, type Row, type Target, type Unit } from './suite.ts';
import type { Entry } from './tournament.ts';

export interface Standing {
  work: string;
  name: string;
  unit: Unit;
  values: number[];
  median: number | undefined;
  breach: string | undefined;
  note: string | undefined;
  failure: string | undefined;
}

export interface Verdict {
  row: string;
  ours: Standing | undefined;
  best: Standing | undefined;
  /** Above 1 we are ahead, whichever way the unit points. */
  ratio: number | undefined;
  target: Target | undefined;
  status: 'met' | 'missed' | 'failed' | 'not judged';
}

const HIGHER_IS_BETTER: Unit[] = ['tasks/s', '% of the rate', '% of the quota', '% of the best'];

export function standingOf({ contestant: { work, name, unit }, samples, failure }: Entry): Standing {
  const values = samples.map(({ value }) => value);
  const breach = samples.find((sample) => sample.breach)?.breach;
  return {
    work,
    name,
    unit,
    values,
    median: failure ? undefined : median(values),
    breach,
    note: samples[0]?.note,
    failure,
  };
}

/** The higher the better, whichever way the unit points. */
export function merit({ unit, median = Number.NaN }: Standing): number {
  return HIGHER_IS_BETTER.includes(unit) ? median : 1 / median;
}

function statusOf(target: Target | undefined, ours: Standing | undefined, ratio?: number): Verdict['status'] {
  if (ours?.failure) return 'failed';
  if (ours?.breach) return 'missed';
  if (!target || ours?.median === undefined) return 'not judged';
  if ('atLeast' in target) return ours.median >= target.atLeast ? 'met' : 'missed';
  if ('atMost' in target) return ours.median <= target.atMost ? 'met' : 'missed';
  if (ratio === undefined) return 'not judged';
  return ratio >= target.ratio ? 'met' : 'missed';
}

/** The row's rivals that have a figure, best first. */
export function rankRivals({ rivals = [] }: Row, standings: Standing[]): Standing[] {
  const ids = new Set(rivals.map(idOf));
  return standings
    .filter((standing) => ids.has(idOf(standing)) && !standing.failure)
    .sort((a, b) => merit(b) - merit(a));
}

export function judge(row: Row, standings: Standing[]): Verdict {
  const ours = standings.find((standing) => idOf(standing) === idOf(row.ours));
  const [best] = rankRivals(row, standings);
  const ratio = ours && !ours.failure && best ? merit(ours) / merit(best) : undefined;
  return { row: row.name, ours, best, ratio, target: row.target, status: statusOf(row.target, ours, ratio) };
}
