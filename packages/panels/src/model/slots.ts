export interface Slot<Item> {
  readonly item: Item;
  readonly placedAt: number;
  /** Set while it is on its way out. */
  leavesAt?: number | undefined;
}

/** For so long, an item that is still listed does not give way to a better one. */
const STAY_MS = 4000;
/** Long enough for a finger that is already on its way to arrive. */
const LINGER_MS = 1200;

/** Fixed places for the items of a list that changes fast. An item never moves, and lingers before it is replaced. */
export class Slots<Item> {
  readonly all: (Slot<Item> | undefined)[];

  constructor(size: number) {
    this.all = Array.from({ length: size });
  }

  /** `listed` has the best first. */
  update(listed: readonly Item[], now: number): void {
    const unplaced = new Set([...new Set(listed)].slice(0, this.all.length));
    for (const [index, slot] of this.all.entries()) {
      if (!slot) continue;
      const stays = unplaced.delete(slot.item) || (listed.includes(slot.item) && now - slot.placedAt < STAY_MS);
      slot.leavesAt = stays ? undefined : (slot.leavesAt ?? now + LINGER_MS);
      if (slot.leavesAt !== undefined && now >= slot.leavesAt) this.all[index] = undefined;
    }
    for (const item of unplaced) {
      const free = this.all.indexOf(undefined);
      if (free >= 0) this.all[free] = { item, placedAt: now };
    }
  }
}
