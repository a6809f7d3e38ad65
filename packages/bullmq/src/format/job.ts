import { randomUUID } from 'node:crypto';
import type { JobsOptions } from 'bullmq';
import { type ClusterTaskOptions, HIGHEST_PRIORITY } from './task-options.ts';
import { decodeValue, encodeValue } from './values.ts';

/** Jobs outlive the code that stored them, so any change to this folder's output needs a new version. */
export const FORMAT_VERSION = 1;

export interface JobData {
  v: number;
  payload: string;
  options?: string;
  /** Written by the node that puts the job off. */
  retries?: number;
  deferrals?: number;
}

/** What `Queue.addBulk` takes. */
export interface NewJob {
  name: string;
  data: JobData;
  opts: JobsOptions & { jobId: string; priority: number };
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
  detail: string;
}

export function encodeJob(pool: string, payload: unknown, options: ClusterTaskOptions, maxBytes: number): NewJob {
  const { signal: _, delayMs, dedupeKey, ...stored } = options;
  const data: JobData = { v: FORMAT_VERSION, payload: encodeValue('payload', payload) };
  const bytes = Buffer.byteLength(data.payload);
  if (bytes > maxBytes) {
    throw new RangeError(
      `The payload takes ${bytes} bytes when stored, and maxPayloadBytes is ${maxBytes}. Pass a path or a key instead`,
    );
  }
  if (Object.keys(stored).length > 0) data.options = encodeValue('options', stored);
  const opts: NewJob['opts'] = {
    // Never the task's own id: BullMQ refuses integers and colons, and ignores a second job with one id.
    jobId: randomUUID(),
    // Lower runs first. Every job gets one, since a job with none would run before all the others.
    priority: HIGHEST_PRIORITY + 1 - (stored.priority ?? 0),
  };
  if (delayMs) opts.delay = Math.ceil(delayMs);
  if (dedupeKey !== undefined) opts.deduplication = { id: dedupeKey };
  return { name: pool, data, opts };
}

export function isJobId(id: unknown): id is string {
  return typeof id === 'string' && /^[\da-f-]{36}$/.test(id);
}

export function isFromLaterVersion(data: JobData | null): boolean {
  return typeof data?.v === 'number' && data.v > FORMAT_VERSION;
}

export function decodeJob(data: JobData | null): StoredTask {
  if (data?.v !== FORMAT_VERSION) throw new TypeError('This job was not stored by @fyflow/bullmq');
  const { payload, options, retries = 0, deferrals = 0 } = data;
  return { payload: decodeValue(payload), options: options ? decodeValue(options) : {}, retries, deferrals };
}
