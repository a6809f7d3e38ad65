import type { Ask, Grantor } from '../base/grantor.ts';
import type { Gate } from './gate.ts';
import type { Need } from './group.ts';
import { type Entry, type Lane, Setbacks } from './lane.ts';

const MOST_ENTRIES = 1024;

/** Whether the lane's first entry has been granted its room in the groups that are shared with other processes. */
export function isGranted({ needs, first }: Lane): boolean {
  for (let index = 0; index < needs.length; index++) {
    const { group, key } = needs[index] as Need;
    if (group.grantor !== undefined && !group.isGranted(key, group.costOf(first.costs))) return false;
  }
  return true;
}

/**
 * Asks the lane's grantor for as many entries as have a slot and room in this process. Those are kept for them until the
 * answer, or tasks that need no grant, or have one, would take them each time.
 */
export function askFor(lane: Lane, slots: number, capacity: number): void {
  const { needs, route } = lane;
  const entries = fitting(lane, Math.min(slots, MOST_ENTRIES));
  const shared = needs.filter(({ group }) => group.grantor);
  const kept: [Gate, number][] = [[route.destination.gate, entries.length]];
  for (const { group, key } of needs)
    kept.push([group.shared.gateAt(key), entries.reduce((sum, { costs }) => sum + group.costOf(costs), 0)]);
  lane.setbacks ??= new Setbacks();
  const { setbacks } = lane;
  // It has got all that a reservation here could bring. It keeps its turn, and the grantor saves room up from now on.
  setbacks.reservation?.suspend(true);
  (route.grantor as Grantor).ask({
    needs: shared.map(({ group, key }) => group.sharedNeed(key)),
    costs: entries.map(({ costs }) => shared.map(({ group }) => group.costOf(costs))),
    behind: lane.entries.size + lane.packed - entries.length,
    idlePart: Math.min(1, slots / capacity),
    waiter: setbacks,
    ...probesOf(lane, setbacks),
    onAnswer() {
      lane.isAsking = false;
      if (lane.entries.size > 0) lane.wake();
      for (const [gate, amount] of kept) gate.stopKeeping(amount);
    },
  });
  for (const [gate, amount] of kept) gate.keep(amount);
  lane.isAsking = true;
  lane.leave();
}

/** In a function of their own, so that a grantor which keeps them keeps no more than these. */
function probesOf(lane: Lane, setbacks: Setbacks): Pick<Ask, 'isWaiting' | 'hasQueue'> {
  return { isWaiting: () => lane.setbacks === setbacks, hasQueue: () => lane.entries.size > 0 };
}

/** The first entry, which has passed its groups, and those behind it that fit beside it. */
function fitting(lane: Lane, most: number): Entry[] {
  const { needs, first } = lane;
  if (most === 1 || lane.entries.size === 1) return [first];
  const rooms = needs.map(
    ({ group, key }) => group.room(key) - (group.shared.findGate(key)?.reservedAgainst(lane) ?? 0),
  );
  const entries: Entry[] = [];
  for (const entry of lane.entries) {
    for (const [index, { group }] of needs.entries())
      rooms[index] = (rooms[index] as number) - group.amountToReserve(group.costOf(entry.costs));
    if (entries.length > 0 && !rooms.every((room) => room >= 0)) break;
    if (entries.push(entry) === most) break;
  }
  return entries.length > 0 ? entries : [first];
}
