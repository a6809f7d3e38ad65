import { randomUUID } from 'node:crypto';
import { type Carrier, injectContext } from '@fyflow/core/support';
import type { JobsOptions } from 'bullmq';
import { type ClusterTaskOptions, PLAIN_PRIORITY } from './task-options.ts';
import { checkSize, decodeValue, encodeValue } from './values.ts';

/** Jobs outlive the code that stored them, so any change to this folder's output needs a new version. */
export const FORMAT_VERSION = 3;
/** Version 3 adds `fn`. A job without one is stored as version 2, which more nodes can run. */
export const VERSION_WITHOUT_FN = 2;

export interface JobData {
  v: number;
  payload: string;
  options?: string;
  /** The context of whoever stored it, if that has a propagator. A node may ignore it. */
  carrier?: Carrier;
  /** Set if the caller who stored it waits for its outcome. */
  awaited?: true;
  /** Written by the node that puts the job off. */
  retries?: number;
  deferrals?: number;
}

/** A job as BullMQ takes it. */
export interface NewJob {
  name: string;
  data: JobData;
  opts: JobsOptions & { jobId: string };
}

/** The options that a node applies. BullMQ applies the delay and the deduplication. */
export type StoredOptions = Omit<ClusterTaskOptions, 'signal' | 'delayMs' | 'dedupeKey'>;

export interface StoredTask {
  payload: unknown;
  options: StoredOptions;
  retries: number;
  deferrals: number;
}

/** A call that a task made on its context, as a job's `progress`. */
export interface StoredReport {
  type: 'task.progress' | 'task.message';
  /** Absent if it is large, and has been kept `aside` under that name. */
  detail?: string;
  aside?: string;
}

export function encodeJob(pool: string, payload: unknown, options: ClusterTaskOptions, maxBytes: number): NewJob {
  const { signal: _, delayMs, dedupeKey, ...stored } = options;
  const data: JobData = {
    v: stored.fn === undefined ? VERSION_WITHOUT_FN : FORMAT_VERSION,
    payload: encodeValue('payload', payload),
  };
  checkSize('payload', data.payload, 'maxPayloadBytes', maxBytes);
  if (Object.keys(stored).length > 0) data.options = encodeValue('options', stored);
  const carrier = injectContext();
  if (carrier && Object.keys(carrier).length > 0) data.carrier = carrier;
  const opts: NewJob['opts'] = {
    // Never the task's own id: BullMQ refuses integers and colons, and ignores a second job with one id.
    jobId: randomUUID(),
  };
  if (stored.priority) opts.priority = PLAIN_PRIORITY - stored.priority;
  if (delayMs) opts.delay = Math.ceil(delayMs);
  if (dedupeKey !== undefined)
    opts.deduplication = { id: stored.fn === undefined ? dedupeKey : `\n${JSON.stringify([stored.fn, dedupeKey])}` };
  return { name: stored.limitKey === undefined ? pool : nameForKey(pool, stored.limitKey), data, opts };
}

/** The name of the jobs with this key, by which Redis can step over them without reading their data. */
export function nameForKey(pool: string, limitKey: string): string {
  return `${pool} ${JSON.stringify(limitKey)}`;
}

export function isJobId(id: unknown): id is string {
  return typeof id === 'string' && /^[\da-f-]{36}$/.test(id);
}

export function isFromLaterVersion(data: JobData | null): boolean {
  return typeof data?.v === 'number' && data.v > FORMAT_VERSION;
}

export function decodeJob(data: JobData | null): StoredTask {
  if (!data || ![1, 2, 3].includes(data.v)) throw new TypeError('This job was not stored by @fyflow/bullmq');
  const { payload, options, retries = 0, deferrals = 0 } = data;
  return { payload: decodeValue(payload), options: options ? decodeValue(options) : {}, retries, deferrals };
}
