// For the packages that make pools: the runtimes, and the limiter.

export { functionScheduler } from './api/function-scheduler.ts';
export { bindRuntime, type WorkerManagerConstructor } from './api/worker-manager.ts';
export type { ThreadRuntime } from './workers/pool/launch.ts';
export { POOL_CHECKS } from './workers/pool/pool-options.ts';
export { checkConfig, cloneError } from './workers/protocol/clone-error.ts';
export type { Connect, Connection, ConnectionEvents } from './workers/protocol/connection.ts';
export { decodeError, type EncodedError, encodeError } from './workers/protocol/error-codec.ts';
export { ThreadWrapper } from './workers/protocol/host/thread-wrapper.ts';
export type { GuestMessage, HostMessage } from './workers/protocol/messages.ts';
export type { WorkerSpec } from './workers/script/instance.ts';
