/** One start, as those who learn from it know it. */
export interface Call {
  readonly cost: number;
  /** Rises with each start. */
  readonly serial: number;
  /** When it started. */
  readonly time: number;
  /** The cost of all starts so far, with its own. */
  readonly mark: number;
  /** About the cost of those that started just before it, and so may reach the server after it. */
  readonly beside: number;
  /** Once a server has reported: what had been started within its window, with this. */
  spent: number | undefined;
}

/** Calls that start this close together may reach a server in any order. */
export const DISORDER_MS = 250;
