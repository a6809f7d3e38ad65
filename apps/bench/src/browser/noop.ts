import type { Numbered } from '../work/jobs.ts';

/** The `noop` of `jobs`, whose module a page cannot load. */
export const noop = ({ n }: Numbered): Numbered => ({ n });
