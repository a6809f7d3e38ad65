// How the scheduler gets room in groups whose limit it shares with other processes. Admission stays synchronous: it asks
// for tasks that could start but for those groups, and starts them from what is granted.

/** One group, or one key of a keyed group. */
export interface SharedNeed {
  readonly group: object;
  readonly key: string | undefined;
}

export interface Ask {
  /** All of them are granted for a task, or none. */
  readonly needs: readonly SharedNeed[];
  /** For each task that has a slot, in order: its cost in each of `needs`. */
  readonly costs: readonly (readonly number[])[];
  /** How many more tasks wait behind those. */
  readonly behind: number;
  /** The part of the pool's slots that is free for them. */
  readonly idlePart: number;
  /** The same object for as long as the same task is first. */
  readonly waiter: object;
  /** Whether that task still waits. */
  isWaiting(): boolean;
  /** Whether any task of its lane does. */
  hasQueue(): boolean;
  /** Call once, on a later step, when the groups have been granted or refused something, or cannot be. */
  onAnswer(): void;
}

export interface GrantorWatcher {
  onError(error: Error): void;
  /** Others may be given the room that runs of this process hold. */
  onLeaseLost(need: SharedNeed, error: Error): void;
}

export interface Grantor {
  /** Set while it is out of reach. */
  readonly outage: Error | undefined;
  /** Set once it will grant nothing more. */
  readonly refusal: Error | undefined;
  ask(ask: Ask): void;
  /** Gives up what it has to spare. Resolves once the others can know of all that has ended, or it is out of reach. */
  handOver(): Promise<void>;
  /** Returns the function that ends it. */
  watch(watcher: GrantorWatcher): () => void;
}
