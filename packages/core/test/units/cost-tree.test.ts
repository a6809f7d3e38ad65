import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CostNode, CostTree } from '../../src/base/structures/cost-tree.ts';

const byPlace = (a: CostNode, b: CostNode) => b.rank - a.rank || a.order - b.order || a.serial - b.serial;
const step = fc.record({ removes: fc.boolean(), rank: fc.nat(2), order: fc.nat(20), cost: fc.nat(5), pick: fc.nat() });

test('a cost tree agrees with a sorted array', () => {
  const agrees = fc.property(fc.array(step, { maxLength: 150, size: 'max' }), (steps) => {
    const tree = new CostTree<CostNode>();
    const sorted: CostNode[] = [];
    for (const { removes, pick, ...fields } of steps) {
      const index = pick % (sorted.length + 1);
      if (removes && index < sorted.length && pick % 3 > 0) tree.remove(sorted.splice(index, 1)[0]);
      else {
        const node = Object.assign(new CostNode(), fields);
        tree.add(node);
        sorted.push(node);
        sorted.sort(byPlace);
      }
      const isBelow = ({ cost }: CostNode) => cost < fields.cost;
      expect(tree.first).toBe(sorted[0]);
      expect(tree.leastCost).toBe(Math.min(...sorted.map(({ cost }) => cost)));
      expect(tree.firstBelow(fields.cost)).toBe(sorted.find(isBelow));
      if (index < sorted.length)
        expect(tree.firstBelow(fields.cost, sorted[index])).toBe(sorted.slice(index + 1).find(isBelow));
    }
    expect([...tree].map(({ serial }) => serial)).toEqual(sorted.map(({ serial }) => serial));
    expect(tree.size).toBe(sorted.length);
  });
  fc.assert(agrees, { seed: 1, numRuns: 50 });
});
