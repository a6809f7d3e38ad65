// For runtime packages: the worker's side of a thread.
export type { GuestPort } from './protocol/connection.ts';
export { encodeError } from './protocol/error-codec.ts';
export { Guest, type LoadWorker } from './protocol/guest/guest.ts';
export type { GuestMessage, HostMessage } from './protocol/messages.ts';
export { LONGEST_RECORD, PlainReader, PlainWriter } from './protocol/plain-codec.ts';
export { Exposure } from './worker/exposure.ts';
export { importWorker } from './worker/import-worker.ts';
