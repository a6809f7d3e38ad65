import type { Row, Suite } from '../harness/suite.ts';
import { type Load, whileInspected } from '../measures/inspector.ts';

const costOf = (name: string, load: Load): Row => ({
  name,
  ours: whileInspected(load, true),
  rivals: [whileInspected(load, false)],
  target: { ratio: 0.95 },
});

export const inspector: Suite = {
  name: 'inspector',
  rows: [
    costOf('an open page, inline', { where: 'inline', waiting: 0 }),
    costOf('an open page, on threads', { where: 'on threads', waiting: 0 }),
    costOf('an open page, with a million waiting', { where: 'inline', waiting: 1_000_000 }),
  ],
};
