import { messageOf } from '@fyflow/core/support';
import { decodeFailure, encodeFailure } from './failure.ts';
import type { JobData } from './job.ts';
import { checkSize, decodeValue, encodeValue } from './values.ts';

// BullMQ copies `returnvalue`, `failedReason` and `progress` into events, which every handle reads and which outlive the
// job. So whatever is longer than this goes elsewhere: an outcome into the job's field `outcome`.
export const MOST_IN_EVENT = 256;
const RESULT_IN_FIELD = '{"field":"outcome"}';
const FAILURE_IN_FIELD = '\nfyflow-error-2';

export type FinalState = 'completed' | 'failed';

/** `text` is the `returnvalue` or the `failedReason`. */
export interface StoredOutcome {
  state: FinalState;
  text: string;
  field?: string;
}

/** What Redis says of a job. */
export type StoredState = [state: FinalState | 'open' | 'missing', text: string, field: string];

/** Whoever stored a job of format 1 knows of no other place than the events. */
export function keepsEventsSmall(data: JobData | null): boolean {
  return data !== null && data.v >= 2;
}

/** A result that cannot be stored is a failure. */
export function storedResult(result: unknown, data: JobData | null, maxBytes: number): StoredOutcome {
  try {
    const value = encodeValue('result', result);
    checkSize('result', value, 'maxResultBytes', maxBytes);
    if (value.length > MOST_IN_EVENT && keepsEventsSmall(data))
      return { state: 'completed', text: RESULT_IN_FIELD, field: value };
    return { state: 'completed', text: JSON.stringify(value) };
  } catch (error) {
    return storedFailure(error, data, Infinity);
  }
}

/** An error that is too large keeps the start of its message. */
export function storedFailure(error: unknown, data: JobData | null, maxBytes: number): StoredOutcome {
  const message = messageOf(error).slice(0, MOST_IN_EVENT);
  let whole = encodeFailure(error);
  try {
    checkSize('error', whole, 'maxResultBytes', maxBytes);
  } catch (cause) {
    whole = encodeFailure(new Error(message, { cause }));
  }
  return keepsEventsSmall(data)
    ? { state: 'failed', text: message + FAILURE_IN_FIELD, field: whole }
    : { state: 'failed', text: whole };
}

export function isInField(state: FinalState, text: string): boolean {
  return state === 'completed' ? text === RESULT_IN_FIELD : text.endsWith(FAILURE_IN_FIELD);
}

/** Returns the result, or throws the failure. */
export function readOutcome(state: FinalState, text: string, field = ''): unknown {
  const isElsewhere = isInField(state, text);
  if (state === 'failed') throw decodeFailure(isElsewhere ? field : text);
  return decodeValue(isElsewhere ? field : JSON.parse(text));
}
