import { WorkerCrashError } from '@fyflow/core';
import { decodeError, encodeError } from '@fyflow/core/host';
import { messageOf } from '@fyflow/core/support';
import { decodeValue, encodeValue } from './values.ts';

const MARK = '\nfyflow-error-1 ';
const STALLED = 'job stalled more than allowable limit';

/** The message for people, then a line with the whole error. */
export function encodeFailure(thrown: unknown): string {
  const message = messageOf(thrown);
  try {
    return message + MARK + encodeValue('error', encodeError(thrown));
  } catch (unstorable) {
    return encodeFailure(new Error(message, { cause: messageOf(unstorable) }));
  }
}

export function decodeFailure(reason: string): unknown {
  const at = reason.lastIndexOf(MARK);
  if (at >= 0) return decodeError(decodeValue(reason.slice(at + MARK.length)));
  return reason === STALLED ? stalledTooOften() : new Error(reason);
}

export function stalledTooOften(): Error {
  return new WorkerCrashError('Too many nodes died or lost their lock while they held this task (maxStalls)');
}
