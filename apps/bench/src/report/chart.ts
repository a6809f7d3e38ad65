import { parse, View } from 'vega';
import { compile, type TopLevelSpec } from 'vega-lite';
import { libraryOf, threeDigits } from './labels.ts';
import { type MergedRow, nodesOf } from './results.ts';

type Panel = Extract<TopLevelSpec, { vconcat: unknown }>['vconcat'][number];

const SUITES = ['threads', 'inline', 'real'];
const AHEAD = '#5b9bd5';
const BEHIND = '#e8833a';
const INK = '#1f2328';

function marksOf({ name, verdicts }: MergedRow) {
  return [...verdicts].flatMap(([node, { ratio, best, target }]) => {
    if (ratio === undefined || !best) return [];
    const label = `${threeDigits(ratio)}x ${libraryOf(best)}`;
    return { name, node, ratio, label, target: target && 'ratio' in target ? target.ratio : undefined };
  });
}

/** The newest Node gives each row's bar, and an older one a marker. */
function panelOf(suite: string, rows: MergedRow[], newest: string): Panel {
  const isNewest = { field: 'node', equal: newest };
  const y = { field: 'name', scale: { domain: rows.map(({ name }) => name) }, title: null };
  const at = (field: string) => ({ y, x: { field, type: 'quantitative' as const, title: null } });
  return {
    title: { text: suite, anchor: 'start', frame: 'group', fontSize: 13 },
    width: 400,
    height: { step: 22 },
    data: { values: rows.flatMap(marksOf) },
    layer: [
      {
        transform: [{ filter: isNewest }],
        mark: { type: 'bar', height: 14 },
        encoding: { ...at('ratio'), color: { condition: { test: 'datum.ratio < 1', value: BEHIND }, value: AHEAD } },
      },
      { data: { values: [{ even: 1 }] }, mark: { type: 'rule', color: INK }, encoding: { x: at('even').x } },
      { mark: { type: 'tick', color: INK, opacity: 1, thickness: 3, size: 16 }, encoding: at('target') },
      {
        transform: [{ filter: { not: isNewest } }],
        mark: { type: 'point', fill: 'white', stroke: INK, strokeWidth: 1.2, opacity: 1, size: 36 },
        encoding: { ...at('ratio'), shape: { field: 'node', title: null } },
      },
      {
        transform: [{ filter: isNewest }],
        mark: { type: 'text', x: 'width', align: 'left', dx: 10, color: INK, fontSize: 12 },
        encoding: { y, text: { field: 'label' } },
      },
    ],
  };
}

function specOf(rows: MergedRow[], newest: string): TopLevelSpec {
  return {
    title: {
      text: 'How many times as fast as the best rival',
      subtitle: `Bars are ${newest}, and orange where the rival is ahead. A black tick is the row's target.`,
      anchor: 'start',
      fontSize: 15,
      offset: 14,
    },
    // A background of its own keeps it legible on a dark page.
    background: 'white',
    padding: 16,
    vconcat: SUITES.flatMap((suite) => {
      const own = rows.filter((row) => row.suite === suite);
      return own.length > 0 ? panelOf(suite, own, newest) : [];
    }),
    resolve: { scale: { x: 'shared' } },
    config: {
      font: 'Helvetica, Arial, sans-serif',
      view: { stroke: null },
      axis: { labelFontSize: 12, labelPadding: 6, domain: false, ticks: false, grid: true, gridColor: '#e4e8ec' },
      axisX: { tickCount: 6, labelExpr: "datum.value + 'x'" },
      axisY: { labelLimit: 0 },
      legend: { orient: 'bottom', labelFontSize: 12 },
    },
  };
}

/** A static SVG of the ratios in the suites that set us against peers. */
export async function chartOf(all: MergedRow[]): Promise<string> {
  const rows = all.filter((row) => SUITES.includes(row.suite) && marksOf(row).length > 0);
  const [newest] = nodesOf(rows);
  if (!newest) throw new Error(`Nothing to chart: the files hold no ratio of the suites ${SUITES.join(', ')}.`);
  return new View(parse(compile(specOf(rows, newest)).spec), { renderer: 'none' }).toSVG();
}
