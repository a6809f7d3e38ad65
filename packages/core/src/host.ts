// For runtime packages: the scheduler's side of a thread.

export type { ThreadRuntime } from './pools/launch.ts';
export { bindRuntime, type WorkerManagerConstructor } from './pools/worker-manager.ts';
export { checkConfig, cloneError } from './protocol/clone-error.ts';
export type { Connect, Connection, ConnectionEvents } from './protocol/connection.ts';
export { decodeError, type EncodedError, encodeError } from './protocol/error-codec.ts';
export { ThreadWrapper } from './protocol/host/thread-wrapper.ts';
export type { GuestMessage, HostMessage } from './protocol/messages.ts';
export type { WorkerSpec } from './worker/instance.ts';
