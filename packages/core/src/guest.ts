// For runtime packages: the worker's side of a thread.
export type { GuestPort } from './workers/protocol/connection.ts';
export { encodeError } from './workers/protocol/error-codec.ts';
export { Guest, type LoadWorker } from './workers/protocol/guest/guest.ts';
export type { GuestMessage, HostMessage } from './workers/protocol/messages.ts';
export { LONGEST_RECORD } from './workers/protocol/plain-format.ts';
export { PlainReader } from './workers/protocol/plain-reader.ts';
export { PlainWriter } from './workers/protocol/plain-writer.ts';
export { Exposure } from './workers/script/exposure.ts';
export { importWorker } from './workers/script/import-worker.ts';
