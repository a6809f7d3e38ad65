/** One wait on Redis. It stands in for an `AbortSignal`, which would cost as much as the rest of the call. */
export class Call {
  readonly start: (call: Call) => Promise<unknown>;
  /** Set once there is something to undo. */
  onCancel: (() => void) | undefined;
  isCancelled = false;

  constructor(start: (call: Call) => Promise<unknown>) {
    this.start = start;
  }

  cancel(): void {
    this.isCancelled = true;
    this.onCancel?.();
  }
}
