import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { chartOf } from '../src/report/chart.ts';
import { curveOf } from '../src/report/curve.ts';
import { markdownOf } from '../src/report/markdown.ts';
import { mergeRows, readResults } from '../src/report/results.ts';

const standing = (name, median, unit = 'tasks/s') => ({ name, median, unit });
const versus = (row, ratio, rival = 'piscina, tuned') => ({
  row,
  ours: standing('fyflow run', 12_345 * ratio),
  best: standing(rival, 12_345),
  ratio,
  target: { ratio: 2 },
  status: ratio >= 2 ? 'met' : 'missed',
});
const heap = (bytes) => ({ row: 'heap', ours: standing('fyflow', bytes, 'B'), target: { atMost: 500 }, status: 'met' });
const file = (node, name, ...verdicts) => ({ machine: { node }, suites: [{ name, verdicts }] });

const rows = mergeRows([
  file('v24.9.0', 'threads', versus('no-op', 0.5), heap(490.4), versus('older only', 3)),
  file('v24.16.0', 'threads', versus('no-op', 9), heap(481.8), versus('1 ms & <more>', 0.9, 'two bare threads')),
  file('v24.16.0', 'basics', versus('no-op', 0.7, 'fyflow run, plain')),
  file('v24.16.0', 'threads', versus('no-op', 2.5)),
]);

it("tabulates each suite from a row's last verdict on each Node, in bold where a peer wins", () => {
  expect(markdownOf(rows)).toBe(`## threads

| Row | fyflow | Best rival | Its figure | Node 24.16.0 | Node 24.9.0 | Target | Result |
| - | -: | - | -: | -: | -: | -: | - |
| no-op | 30,900 tasks/s | piscina | 12,300 tasks/s | 2.50x | **0.500x** | ≥ 2.00x | met |
| heap | 482 B | | | 482 B | 490 B | ≤ 500 B | met |
| older only | 37,000 tasks/s | piscina | 12,300 tasks/s | | 3.00x | ≥ 2.00x | met |
| 1 ms & <more> | 11,100 tasks/s | two bare threads | 12,300 tasks/s | 0.900x | | ≥ 2.00x | missed |

## basics

| Row | fyflow | Best rival | Its figure | Node 24.16.0 | Target | Result |
| - | -: | - | -: | -: | -: | - |
| no-op | 8,640 tasks/s | fyflow run, plain | 12,300 tasks/s | 0.700x | ≥ 2.00x | missed |`);
});

describe('the chart', () => {
  it('has a labelled bar for the newest Node, in another colour below 1, and a marker for the older', async () => {
    const svg = await chartOf(rows);
    const all = (pattern) => [...svg.matchAll(pattern)].map(([, found]) => found);
    expect(all(/>([\d.]+x [^<]+)</g)).toEqual(['2.50x piscina', '0.900x two bare threads']);
    expect(new Set(all(/aria-roledescription="bar"[^>]* fill="([^"]+)"/g)).size).toBe(2);
    expect(all(/aria-roledescription="(point)"/g)).toHaveLength(2);
    expect(svg).toContain('>1 ms &amp; &lt;more&gt;<');
    expect(svg).not.toMatch(/heap|basics/);
  });

  it('is refused without a ratio to draw', async () => {
    await expect(chartOf(mergeRows([file('v24.0.0', 'inline', heap(1))]))).rejects.toThrow('Nothing to chart');
  });
});

it('draws a line over the lengths for each kind of group and each rival', async () => {
  const names = ['rate beside no group', 'keys beside no group', 'rate beside the glue'];
  const verdicts = [10, 100].flatMap((length) => names.map((name) => versus(`${length} µs, ${name}`, 1)));
  const svg = await curveOf(mergeRows([file('v24.0.0', 'lengths', ...verdicts)]));
  expect([
    svg.match(/aria-roledescription="line mark"/g).length,
    svg.match(/aria-roledescription="point"/g).length,
  ]).toEqual([3, 6]);
  await expect(curveOf(rows)).rejects.toThrow('Nothing to chart');
});

it('names a file that holds no results', () => {
  const path = fileURLToPath(new URL('../package.json', import.meta.url));
  expect(() => readResults(path)).toThrow(`Cannot read ${path} as results`);
});
