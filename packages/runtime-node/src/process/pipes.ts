import type { EncodedError, GuestMessage } from '@fyflow/core/host';

// The pipes between a host and its child, by the child's file descriptor. Node's own IPC channel will not do: its
// writes are lost in a crash, it brings Buffers back as Buffers, and `node --watch` speaks on it.

export const TO_CHILD = 3;
export const TO_HOST = 4;
/** Carries nothing. It closes when the host ends, however that comes about. */
export const LIFELINE = 5;

/** The variable in which the child is given its first code. A command line that long would drown `ps`. */
export const BOOTSTRAP_VARIABLE = 'FYFLOW_BOOTSTRAP';

export const UNCAUGHT = 'uncaught';

/** A child that dies of an uncaught error says so last. */
export type ChildMessage = GuestMessage | [typeof UNCAUGHT, error: EncodedError];
