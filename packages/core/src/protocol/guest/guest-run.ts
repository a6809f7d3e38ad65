import { autoId } from '../../tasks/auto-id.ts';
import type { SpawnTaskConfig } from '../../tasks/task-options.ts';
import type { ContextSource, Grants, Report } from '../../worker/context.ts';
import { cloneError } from '../clone-error.ts';
import { encodeError } from '../error-codec.ts';
import type { Inbox } from '../inbox.ts';
import {
  type Admission,
  type GuestMessage,
  type HostMessage,
  ON_CLAIM,
  REPORTED,
  SPAWN_LOST,
  type TaskName,
} from '../messages.ts';
import type { Outbox } from '../outbox.ts';

export interface GuestHome {
  readonly outbox: Outbox<GuestMessage>;
  readonly inbox: Inbox<HostMessage>;
  readonly poolName: string;
}

/** One attempt, as its thread knows it. */
export class GuestRun implements ContextSource {
  readonly serial: number;
  readonly attempt: number;
  controller: AbortController | undefined;
  readonly payload: unknown;
  grants: Grants | undefined;
  admission: Admission = ON_CLAIM;
  hasEnded = false;
  startedAt = 0;
  transfer: object[] | undefined;
  /** The next in the thread's queue. */
  next: GuestRun | undefined;
  readonly #home: GuestHome;
  readonly #name: TaskName;

  constructor(home: GuestHome, serial: number, name: TaskName, payload: unknown, attempt: number) {
    this.#home = home;
    this.#name = name;
    this.serial = serial;
    this.payload = payload;
    this.attempt = attempt;
  }

  get taskId(): string {
    return typeof this.#name === 'string' ? this.#name : autoId(this.#home.poolName, this.#name);
  }

  report(report: Report): void {
    if (report[0] === 'spawn') this.#spawn(report[1]);
    else if (!this.hasEnded) this.#home.outbox.write([REPORTED, this.serial, report]);
  }

  moveWithResult(buffers: object[]): void {
    this.transfer = [...new Set([...(this.transfer ?? []), ...buffers])];
  }

  #spawn(config: SpawnTaskConfig): void {
    const { outbox } = this.#home;
    try {
      outbox.write(
        this.hasEnded
          ? [SPAWN_LOST, this.serial, this.taskId, config, undefined]
          : [REPORTED, this.serial, ['spawn', config]],
      );
    } catch (error) {
      // The codec keeps whatever of the config can be cloned.
      const salvaged = encodeError(config).value as SpawnTaskConfig;
      outbox.post([
        SPAWN_LOST,
        this.serial,
        this.taskId,
        salvaged,
        encodeError(cloneError('config of a spawned task', error)),
      ]);
    }
  }
}
