import { COLORS, ENDINGS } from '@fyflow/panels';
import { CHART_POINTS, type Point, READING_MS } from './tally.ts';

/** Calls a second. It is fixed, so that the two charts can be compared by eye. */
const TOP = 100;
const TICKS = [100, 75, 50, 25, 0];
export const CHART_SECONDS = (CHART_POINTS * READING_MS) / 1000;

interface RateChartProps {
  name: string;
  points: readonly Point[];
  color: string;
}

/** Served calls with the refused ones stacked on them, under the quota and the limit. */
export function RateChart({ name, points, color }: RateChartProps) {
  const firstX = CHART_POINTS - points.length;
  const line = (rateOf: (point: Point) => number | undefined): string[] =>
    points.flatMap((point, index) => {
      const rate = rateOf(point);
      return rate === undefined ? [] : `${firstX + index},${TOP - rate}`;
    });
  const floor = line(() => 0);
  const served = line((point) => point.served);
  const sent = line((point) => point.served + point.refused);
  const band = (lower: string[], upper: string[]): string => [...lower, ...upper.toReversed()].join(' ');

  return (
    <div class="rates">
      <ul aria-hidden="true">
        {TICKS.map((tick) => (
          <li key={tick}>{tick}</li>
        ))}
      </ul>
      <svg
        viewBox={`0 0 ${CHART_POINTS - 1} ${TOP}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${name}: calls served and refused in the last ${CHART_SECONDS} seconds`}
      >
        <path d={TICKS.map((tick) => `M0,${tick}H${CHART_POINTS}`).join('')} stroke={COLORS.grid} />
        <polygon points={band(floor, served)} fill={color} />
        <polygon points={band(served, sent)} fill={ENDINGS.retried} />
        <polyline class="quota" points={line((point) => point.quota).join(' ')} />
        <polyline points={line((point) => point.limit).join(' ')} stroke={color} />
      </svg>
    </div>
  );
}
