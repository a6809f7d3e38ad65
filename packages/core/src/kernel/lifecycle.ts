import { ShutdownError } from '../base/errors.ts';

/** How far a scheduler's shutdown has got. */
export class Lifecycle {
  /** From here on, a task that nothing can start is rejected and not kept. */
  isShuttingDown = false;
  /** Set once no more tasks are taken. */
  refusal: ShutdownError | undefined;

  checkOpen(): void {
    if (this.refusal) throw new ShutdownError(this.refusal.message);
  }

  beginShutdown(): void {
    this.isShuttingDown = true;
  }

  refuse(): ShutdownError {
    this.refusal ??= new ShutdownError('The scheduler has been shut down');
    return this.refusal;
  }
}
