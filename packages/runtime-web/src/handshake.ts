import type { EncodedError, GuestMessage, HostMessage } from '@fyflow/core/host';

/** The worker speaks first, since a message that reaches it during a top-level `await` is lost. */
export interface Hello {
  fyflow: 'hello';
  /** The Web Lock that it holds for as long as it lives, where it can have one. */
  lock: string | undefined;
}

/** Comes with a port for all that the worker says: `terminate()` drops what is pending on the worker, but not there. */
export interface Welcome {
  fyflow: 'welcome';
}

/** Asks a worker that holds no lock to close itself, as only its `Farewell` can show that it has stopped. */
export const CLOSE = 'close';

/** Waits in the port until the worker has answered. After that it is posted on the worker itself, which is quicker. */
export interface Order {
  fyflow: HostMessage | typeof CLOSE;
}

/** The worker has closed itself, and only the step that it was in may still be running. */
export interface Farewell {
  error: EncodedError;
}

export type PortMessage = GuestMessage | Farewell;
