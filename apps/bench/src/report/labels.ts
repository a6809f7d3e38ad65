import type { Standing } from '../harness/verdict.ts';

export const threeDigits = (value: number): string =>
  value.toLocaleString('en-US', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

/** A peer's name gives its library, and after a comma its tuning. */
export const libraryOf = ({ name }: Standing): string => name.replace(/,.*/, '');
