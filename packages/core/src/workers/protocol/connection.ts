import type { WorkerSpec } from '../script/instance.ts';
import type { GuestMessage, HostMessage } from './messages.ts';

/** All that a runtime gives the host: a way to talk to one worker, and to end it. */
export interface Connection {
  /** Whether the worker can be given a `SharedArrayBuffer`. Without that, every message is posted and nothing is sent ahead. */
  readonly sharesMemory: boolean;
  /** Set if `poll` can miss messages that have arrived, until the event loop has had a turn. */
  readonly pollsLate?: boolean;
  /** Set if a busy worker is known to go on for seconds after `kill`, and then to stop. */
  readonly exitsSlowly?: boolean;
  /** Throws, having sent nothing, if the message cannot be cloned. */
  send(message: HostMessage, transfer?: readonly object[]): void;
  /** The next message that has arrived and not been reported, where the platform can tell. */
  poll(): GuestMessage | undefined;
  /** Where leaving messages unread makes the worker wait. */
  setReading?(isReading: boolean): void;
  holdProcess(isHeld: boolean): void;
  /** May be called after the exit. */
  kill(): void;
}

/** A runtime calls none of these before `Connect` has returned. */
export interface ConnectionEvents {
  onMessage(message: GuestMessage): void;
  /** A message arrived and could not be deserialised. `poll` throws instead. */
  onMessageError(error: unknown): void;
  /** Call once nothing of the worker runs, and every message that it sent has been reported or can be polled. */
  onExit(error: unknown): void;
}

/** Starts a worker. A throw is a failed build. */
export type Connect = (spec: WorkerSpec, events: ConnectionEvents) => Connection;

/** All that a runtime gives the guest. It passes each message from the host to `Guest.receive`. */
export interface GuestPort {
  /** Throws, having sent nothing, if the message cannot be cloned. */
  post(message: GuestMessage, transfer?: readonly object[]): void;
  /** The next message that has arrived, where the platform can tell. */
  poll?(): HostMessage | undefined;
  /** Resolves once what the worker has logged is out. */
  flush?(): Promise<unknown>;
}
