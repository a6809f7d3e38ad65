// For runtime packages: the scheduler's side of a thread.
export { bindRuntime, type WorkerManagerConstructor } from './pools/worker-manager.ts';
export type { ThreadRuntime } from './pools/worker-pool.ts';
export type { Connect, Connection, ConnectionEvents } from './protocol/connection.ts';
export { checkConfig, cloneError, decodeError, type EncodedError, encodeError } from './protocol/error-codec.ts';
export type { GuestMessage, HostMessage } from './protocol/messages.ts';
export { ThreadWrapper } from './protocol/host/thread-wrapper.ts';
export type { WorkerSpec } from './worker/instance.ts';
