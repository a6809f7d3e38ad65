import type { Destination } from './destination.ts';
import type { Costs, Need } from './group.ts';
import { Lane } from './lane.ts';
import type { Route } from './route.ts';

/** Lanes to look at beyond one a slot, in case the first ones have no room. */
const SPARE_LANES = 64;

/** How many entries could start now if their destination had the slots: those that their groups have room for. */
export function demandAt(destination: Destination, mostSlots: number): number {
  if (!destination.gate.hasWaiters) return 0;
  const rooms = new Map<Need, number>();
  let wanted = 0;
  for (const [costs, needs, count] of firstEntries(destination, mostSlots + SPARE_LANES)) {
    let fitting = count;
    for (const need of needs) {
      const room = rooms.get(need) ?? need.group.room(need.key);
      const cost = need.group.costOf(costs);
      rooms.set(need, room);
      if (cost > 0) fitting = Math.min(fitting, Math.max(0, Math.floor(room / cost)));
    }
    for (const need of needs) rooms.set(need, (rooms.get(need) ?? 0) - fitting * need.group.costOf(costs));
    wanted += fitting;
  }
  // A route is only parked at its destination once its groups have agreed.
  return Math.max(1, wanted);
}

/** A copy, since asking a group runs user code. */
function firstEntries({ gate }: Destination, most: number): [Costs, readonly Need[], count: number][] {
  const found: [Costs, readonly Need[], number][] = [];
  for (const route of gate.waiters()) {
    for (const lane of (route as Route).lanes) {
      if (lane instanceof Lane && found.push([lane.first.costs, lane.needs, lane.entries.size + lane.packed]) >= most)
        return found;
    }
  }
  return found;
}
