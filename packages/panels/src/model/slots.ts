interface Slot<Item> {
  item: Item;
  wantedAt: number;
}

/** Long enough for a finger that is already on its way to arrive. */
const LINGER_MS = 1200;

/** Fixed places for the items of a list that changes fast. An item never moves, and lingers before it is replaced. */
export class Slots<Item> {
  readonly #slots: (Slot<Item> | undefined)[];

  constructor(size: number) {
    this.#slots = Array.from({ length: size });
  }

  get items(): (Item | undefined)[] {
    return this.#slots.map((slot) => slot?.item);
  }

  /** `wanted` has the most wanted first. */
  update(wanted: readonly Item[], now: number): void {
    const slots = this.#slots;
    const unplaced = new Set([...new Set(wanted)].slice(0, slots.length));
    for (const [index, slot] of slots.entries()) {
      if (slot && unplaced.delete(slot.item)) slot.wantedAt = now;
      else if (slot && now - slot.wantedAt > LINGER_MS) slots[index] = undefined;
    }
    for (const item of unplaced) {
      const free = slots.indexOf(undefined);
      if (free >= 0) slots[free] = { item, wantedAt: now };
    }
  }
}
