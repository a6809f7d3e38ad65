export type Unit =
  | 'tasks/s'
  | 'ms'
  | 'B'
  | '% of the rate'
  | '% of a core'
  | 'round trips'
  | 'commands/s'
  | 'requests'
  | '% of the quota'
  | '% of the best';

export interface Sample {
  value: number;
  /** A rule that was broken on the way, such as a rate limit. It misses the row whatever the value. */
  breach?: string;
  /** What else was seen. */
  note?: string;
}

/** One library doing one piece of work. Within a suite, rows that name the same pair share its samples. */
export interface Contestant {
  work: string;
  name: string;
  unit: Unit;
  /** Set by timers, not by the machine's speed, so one run is enough unless `--runs` says otherwise. */
  isSteady?: boolean;
  /**
   * Called once, in a fresh Node process that ends straight after. It checks every result with `node:assert`.
   * It imports its library itself, and may start whatever else it needs: another runtime, a browser, a server.
   */
  measure(): Promise<Sample>;
}

/** `ratio` is how many times better than the best rival we must be; the others bound our own figure. */
export type Target = { ratio: number } | { atLeast: number } | { atMost: number };

export interface Row {
  name: string;
  ours: Contestant;
  rivals?: Contestant[];
  /** Measured and shown, but no part of the ratio. */
  beside?: Contestant[];
  target?: Target;
}

export interface Suite {
  name: string;
  /** Part of a plain `pnpm bench`. */
  isDefault?: boolean;
  rows: Row[];
}

export const idOf = ({ work, name }: Pick<Contestant, 'work' | 'name'>): string => `${work}: ${name}`;

export const isOurs = ({ name }: Pick<Contestant, 'name'>): boolean => name.startsWith('fyflow');

export function contestantsOf(rows: Row[]): Contestant[] {
  const all = rows.flatMap(({ ours, rivals = [], beside = [] }) => [ours, ...rivals, ...beside]);
  return [...new Map(all.map((contestant) => [idOf(contestant), contestant])).values()];
}
