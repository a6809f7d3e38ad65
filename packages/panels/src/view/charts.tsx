import { useEffect, useRef } from 'preact/hooks';
import UPlot from 'uplot';
import { COLORS } from '../colors.ts';
import { formatCount, formatMs } from '../format.ts';
import { HISTORY_LENGTH, type Sample } from '../model/history.ts';
import { Panel, Swatch } from './panel.tsx';

interface ChartKind {
  title: string;
  area: string;
  lines: { field: keyof Sample; label: string; color: string; fill?: string }[];
  scale: UPlot.Scale;
  format: (value: number) => string;
}

const THROUGHPUT: ChartKind = {
  title: 'Throughput',
  area: 'throughput',
  lines: [{ field: 'throughput', label: 'runs a second', color: COLORS.indigo, fill: `${COLORS.indigo}26` }],
  scale: { range: (_plot, _min, max) => [0, Math.max(10, max * 1.2)] },
  format: formatCount,
};

const LATENCY: ChartKind = {
  title: 'Latency',
  area: 'latency',
  lines: [
    { field: 'waitMs', label: 'wait', color: COLORS.amber },
    { field: 'runMs', label: 'run', color: COLORS.teal },
    { field: 'oldestMs', label: 'oldest', color: COLORS.grey },
  ],
  scale: { distr: 3, range: (_plot, _min, max) => [1, 10 ** Math.ceil(Math.log10(Math.max(1000, max)))] },
  format: formatMs,
};

function optionsOf({ lines, scale, format }: ChartKind): UPlot.Options {
  const valueAxis: UPlot.Axis = {
    stroke: COLORS.grey,
    font: '11px "Inter Variable", sans-serif',
    size: 58,
    space: 24,
    ticks: { show: false },
    grid: { stroke: COLORS.grid, width: 1 },
    values: (_plot, splits) => splits.map(format),
  };
  if (scale.distr) {
    valueAxis.splits = (_plot, _axis, _min, max) =>
      Array.from({ length: Math.round(Math.log10(max)) + 1 }, (_, n) => 10 ** n);
    valueAxis.filter = (_plot, splits) => splits;
  }
  return {
    width: 0,
    height: 0,
    padding: [8, 2, 8, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: [1 - HISTORY_LENGTH, 0] }, y: scale },
    axes: [{ show: false }, valueAxis],
    series: [{}, ...lines.map(({ color, fill }) => ({ stroke: color, fill, width: 2, points: { show: false } }))],
  };
}

function Chart({ kind, title = kind.title, samples }: { kind: ChartKind; title?: string; samples: readonly Sample[] }) {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<UPlot | null>(null);
  useEffect(() => {
    const element = box.current as HTMLElement;
    const created = new UPlot(optionsOf(kind), [[], ...kind.lines.map(() => [])], element);
    plot.current = created;
    const sizes = new ResizeObserver(() =>
      created.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    sizes.observe(element);
    return () => {
      sizes.disconnect();
      created.destroy();
    };
  }, [kind]);
  useEffect(() => {
    const ages = samples.map((_, index) => index + 1 - samples.length);
    plot.current?.setData([ages, ...kind.lines.map(({ field }) => samples.map((sample) => sample[field]))]);
  }, [kind, samples]);

  const readings = kind.lines.map(({ field, label, color }) => {
    const latest = samples.at(-1)?.[field];
    return (
      <Swatch key={field} color={color}>
        <b>{latest == null ? '–' : kind.format(latest)}</b> {label}
      </Swatch>
    );
  });
  return (
    <Panel title={title} area={kind.area} aside={<div class="legend">{readings}</div>}>
      <div class="chart" ref={box} />
    </Panel>
  );
}

/** `statistic` says what the times of waits and runs are, such as `p95`. */
export function Charts({ samples, statistic }: { samples: readonly Sample[]; statistic: string }) {
  return (
    <>
      <Chart kind={THROUGHPUT} samples={samples} />
      <Chart kind={LATENCY} title={`${LATENCY.title}, ${statistic}`} samples={samples} />
    </>
  );
}
