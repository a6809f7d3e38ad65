import type { TerminationOptions } from '../../base/errors.ts';
import type { Meta } from '../../base/options/meta.ts';
import type { ChildOptions, SpawnTaskConfig } from '../../base/options/task-options.ts';
import type { Carrier } from '../../base/propagation.ts';
import type { Halt } from '../halts.ts';
import type { Grants, Report } from '../script/context.ts';
import type { WorkerSpec } from '../script/instance.ts';
import type { EncodedError } from './error-codec.ts';

// Messages are arrays with a number first: structured clone spends most of its time on keys and strings.
export const INIT = 0;
export const RUN = 1;
export const ABORT = 2;
export const STOP = 3;
export const LIST_ACTIVE_RUNS = 4;
export const PING = 5;
export const READ = 6;
export const ANSWER = 7;
export const REFUSAL = 8;

export const SETUP_STARTED = 10;
export const READY = 11;
export const BUILD_FAILED = 12;
export const STARTED = 13;
export const SUCCEEDED = 14;
export const FAILED = 15;
export const REPORTED = 16;
export const SPAWN_LOST = 17;
export const TERMINATING = 18;
export const STOPPED = 19;
export const ACTIVE_RUNS = 20;
export const PONG = 21;
export const VALUE = 22;
export const CHILD = 23;
export const CANCEL_CHILD = 24;

export const WAKE = 30;

/** From either side: there is something in the ring. */
export type Wake = [typeof WAKE];

/** How a run begins: at once, at once with a notice to the host, or only if the thread can claim it. */
export type Admission = typeof AT_ONCE | typeof WITH_NOTICE | typeof ON_CLAIM;
export const AT_ONCE = 0;
export const WITH_NOTICE = 1;
export const ON_CLAIM = 2;

/** Bits of a run's message. */
export const IS_STREAM = 1;
export const IS_ON_LOAN = 2;

/** A task's id, or its serial number while it has none. */
export type TaskName = string | number;

/** The claim words, the count of delivered reports, a ring for each direction, and the pool's halts. */
export type SharedMemory = Record<'claims' | 'reports' | 'toGuest' | 'toHost', SharedArrayBuffer> & { halt: Halt };

export interface GuestSpec extends WorkerSpec {
  /** Undefined for a worker that has loaded its own code. */
  url: string | undefined;
  /** Undefined where memory cannot be shared, and so nothing is sent ahead. */
  shared: SharedMemory | undefined;
}

/** Runs are numbered from 1, in the order that they are sent and begin. */
export type RunMessage = [
  typeof RUN,
  serial: number,
  name: TaskName,
  payload: unknown,
  attempt: number,
  admission: Admission,
  grants: Grants | undefined,
  fn?: string | undefined,
  bits?: number,
  meta?: Meta | undefined,
  carrier?: Carrier | undefined,
];

export type HostMessage =
  | Wake
  | [typeof INIT, spec: GuestSpec]
  | RunMessage
  | [typeof ABORT, serial: number, reason: EncodedError]
  | [typeof READ, serial: number, count: number]
  | [typeof ANSWER, call: number, result: unknown]
  | [typeof REFUSAL, call: number, error: EncodedError]
  | [typeof STOP]
  | [typeof PING]
  /** Sent when a message from the thread could not be read. */
  | [typeof LIST_ACTIVE_RUNS];

/** `sent` counts a run's values and children, none of which may go missing. */
export type ChildMessage = [
  typeof CHILD,
  serial: number,
  sent: number,
  call: number,
  workerType: string,
  payload: unknown,
  options: ChildOptions | undefined,
  hasSignal: boolean,
];

/** `next` is the run that the thread has claimed and begins at once, or 0. */
export type GuestMessage =
  | Wake
  | [typeof SETUP_STARTED]
  | [typeof READY]
  | [typeof PONG]
  | [typeof BUILD_FAILED, error: EncodedError]
  | [typeof STARTED, serial: number]
  | [typeof SUCCEEDED, serial: number, result: unknown, executionMs: number, next: number]
  | [typeof FAILED, serial: number, error: EncodedError, executionMs: number, next: number]
  | [typeof VALUE, serial: number, sent: number, value: unknown]
  | ChildMessage
  | [typeof CANCEL_CHILD, call: number, reason: EncodedError]
  | [typeof REPORTED, serial: number, report: Report]
  | [typeof SPAWN_LOST, serial: number, taskId: string, config: SpawnTaskConfig, error: EncodedError | undefined]
  | [typeof TERMINATING, error: EncodedError, metadata: TerminationOptions, lastBegun: number]
  | [typeof ACTIVE_RUNS, lastBegun: number, running: [serial: number, sent: number][]]
  | [typeof STOPPED, error?: EncodedError];
