import { parse, View } from 'vega';
import { compile } from 'vega-lite';
import { type MergedRow, nodesOf } from './results.ts';

/** A static SVG of the suite `lengths`, whose rows are named by a length, a kind of group and what it is set beside. */
export async function curveOf(all: MergedRow[]): Promise<string> {
  const rows = all.filter(({ suite }) => suite === 'lengths');
  const [newest] = nodesOf(rows);
  if (!newest) throw new Error('Nothing to chart: the files hold no row of the suite lengths.');
  const values = rows.map(({ name, verdicts }) => {
    const [length, group, beside] = name.split(/, | beside /);
    return { length, group, beside: `Beside ${beside}`, ratio: verdicts.get(newest)?.ratio };
  });
  const { spec } = compile({
    title: {
      text: 'Tasks a second under a group that does not bind, as a multiple',
      subtitle: newest,
      anchor: 'start',
    },
    background: 'white',
    padding: 16,
    data: { values },
    width: 300,
    height: 200,
    mark: { type: 'line', point: true },
    encoding: {
      column: { field: 'beside', title: null },
      x: { field: 'length', type: 'ordinal', sort: null, title: 'Work in each task', axis: { labelAngle: 0 } },
      y: { field: 'ratio', type: 'quantitative', title: null, axis: { labelExpr: "datum.value + 'x'" } },
      color: { field: 'group', title: null },
    },
    resolve: { scale: { y: 'independent' } },
    config: { font: 'Helvetica, Arial, sans-serif' },
  });
  return new View(parse(spec), { renderer: 'none' }).toSVG();
}
