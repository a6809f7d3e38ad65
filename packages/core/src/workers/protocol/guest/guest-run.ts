import { autoId } from '../../../base/auto-id.ts';
import { CancelledError } from '../../../base/errors.ts';
import { estimateBytes } from '../../../base/estimate-bytes.ts';
import type { Meta } from '../../../base/options/meta.ts';
import type { ChildOptions, SpawnTaskConfig } from '../../../base/options/task-options.ts';
import type { Carrier } from '../../../base/propagation.ts';
import { controllerOf } from '../../script/abortable.ts';
import type { ContextSource, Grants, Report } from '../../script/context.ts';
import { Producer } from '../../script/producer.ts';
import { cloneError } from '../clone-error.ts';
import { encodeError } from '../error-codec.ts';
import type { Inbox } from '../inbox.ts';
import {
  type Admission,
  type GuestMessage,
  type HostMessage,
  REPORTED,
  type RunMessage,
  SPAWN_LOST,
  type TaskName,
  VALUE,
} from '../messages.ts';
import type { Outbox } from '../outbox.ts';
import type { ReportWindow } from '../report-window.ts';
import type { Caller, GuestCalls } from './guest-calls.ts';

export interface GuestHome {
  readonly outbox: Outbox<GuestMessage>;
  readonly inbox: Inbox<HostMessage>;
  readonly calls: GuestCalls;
  readonly poolName: string;
  /** Only where memory is shared. */
  readonly reports: ReportWindow | undefined;
}

/** One attempt, as its thread knows it. */
export class GuestRun implements ContextSource, Caller {
  readonly serial: number;
  readonly attempt: number;
  controller: AbortController | undefined;
  readonly payload: unknown;
  readonly grants: Grants | undefined;
  readonly admission: Admission;
  readonly fn: string | undefined;
  readonly bits: number;
  readonly meta: Meta | undefined;
  readonly carrier: Carrier | undefined;
  sent = 0;
  openCalls = 0;
  producer: Producer | undefined;
  hasEnded = false;
  hasAmendedGroup = false;
  startedAt = 0;
  transfer: object[] | undefined;
  readonly #home: GuestHome;
  readonly #name: TaskName;

  constructor(home: GuestHome, message: RunMessage) {
    this.#home = home;
    // By index, as destructuring would make an iterator for each run.
    this.serial = message[1];
    this.#name = message[2];
    this.payload = message[3];
    this.attempt = message[4];
    this.admission = message[5];
    this.grants = message[6];
    this.fn = message[7];
    this.bits = message[8] ?? 0;
    this.meta = message[9];
    this.carrier = message[10];
  }

  get taskId(): string {
    return typeof this.#name === 'string' ? this.#name : autoId(this.#home.poolName, this.#name);
  }

  report(report: Report): void {
    const { outbox, reports } = this.#home;
    if (report[0] !== 'spawn' && this.hasEnded) return;
    if (report[0] === 'cost' || report[0] === 'quota') this.hasAmendedGroup = true;
    reports?.awaitRoom();
    const isSmall = report[0] === 'spawn' ? this.#spawn(report[1]) : outbox.write([REPORTED, this.serial, report]);
    reports?.noteSent(isSmall ? 0 : estimateBytes(report));
  }

  moveWithResult(buffers: object[]): void {
    this.transfer = [...new Set([...(this.transfer ?? []), ...buffers])];
  }

  runChild(workerType: string, payload: unknown, options: ChildOptions | undefined): Promise<unknown> {
    if (this.hasEnded) throw new CancelledError(`Task "${this.taskId}" called context.run after its attempt had ended`);
    return this.#home.calls.start(this, workerType, payload, options);
  }

  /** `outcome` is what its function has returned. Resolves to `sent`, by which the host knows that it has had everything. */
  async stream(outcome: unknown): Promise<number> {
    this.producer = new Producer((value) => this.#sendValue(value), controllerOf(this).signal);
    await this.producer.run(outcome);
    return this.sent;
  }

  #sendValue(value: unknown): void {
    const { transfer } = this;
    const message: GuestMessage = [VALUE, this.serial, this.sent + 1, value];
    this.transfer = undefined;
    try {
      if (transfer === undefined) this.#home.outbox.write(message);
      else this.#home.outbox.post(message, transfer);
    } catch (error) {
      throw cloneError(`value of task "${this.taskId}"`, error);
    }
    this.sent++;
  }

  /** Returns what `Outbox.write` does. */
  #spawn(config: SpawnTaskConfig): boolean {
    const { outbox } = this.#home;
    try {
      return outbox.write(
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
      return false;
    }
  }
}
