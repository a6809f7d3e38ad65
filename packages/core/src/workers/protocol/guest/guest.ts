import type { TerminationOptions } from '../../../base/errors.ts';
import { controllerOf } from '../../script/abortable.ts';
import type { WorkerClass, WorkerInterface } from '../../script/base-worker.ts';
import { construct, createWorkerContext } from '../../script/instance.ts';
import type { GuestPort } from '../connection.ts';
import { decodeError, encodeError } from '../error-codec.ts';
import { Inbox } from '../inbox.ts';
import * as tag from '../messages.ts';
import { Outbox } from '../outbox.ts';
import { ReportWindow } from '../report-window.ts';
import { GuestCalls } from './guest-calls.ts';
import { GuestQueue } from './guest-queue.ts';
import { type GuestHome, GuestRun } from './guest-run.ts';

/** Given the worker's URL, if it has one. */
export type LoadWorker = (url: string | undefined, isModule?: boolean) => WorkerClass | Promise<WorkerClass>;

/** The worker's half of the thread protocol: it builds the instance, takes the host's messages, and tears down. */
export class Guest implements GuestHome {
  /** These are set by the host's first message. */
  outbox!: Outbox<tag.GuestMessage>;
  inbox!: Inbox<tag.HostMessage>;
  calls!: GuestCalls;
  poolName = '';
  reports: ReportWindow | undefined;
  readonly #port: GuestPort;
  readonly #load: LoadWorker;
  #instance: WorkerInterface | undefined;
  /** Set once the instance is set up, which is before the host sends a run. */
  #queue: GuestQueue | undefined;
  #isTerminating = false;

  constructor(port: GuestPort, load: LoadWorker) {
    this.#port = port;
    this.#load = load;
  }

  receive(message: tag.HostMessage): void {
    if (message[0] === tag.INIT) this.#connect(message[1]);
    this.inbox.onMessage(message);
    this.#queue?.pump();
  }

  #connect({ poolName, shared }: tag.GuestSpec): void {
    const port = this.#port;
    this.poolName = poolName;
    this.reports = shared && new ReportWindow(shared.reports);
    this.outbox = new Outbox((message, transfer) => port.post(message, transfer), shared?.toHost);
    this.calls = new GuestCalls(this.outbox);
    this.inbox = new Inbox<tag.HostMessage>(
      {
        poll: () => port.poll?.(),
        receive: (message) => this.#take(message),
        // The host would wait for ever for the task that was in it.
        onUnreadable(error) {
          throw error;
        },
      },
      shared?.toGuest,
    );
  }

  #take(message: tag.HostMessage): void {
    switch (message[0]) {
      case tag.RUN:
        this.#queue?.push(new GuestRun(this, message));
        break;
      case tag.ABORT: {
        const run = this.#queue?.find(message[1]);
        if (run) controllerOf(run).abort(decodeError(message[2]));
        break;
      }
      case tag.ANSWER:
        this.calls.settle(message[1], true, message[2]);
        break;
      case tag.REFUSAL:
        this.calls.settle(message[1], false, decodeError(message[2]));
        break;
      case tag.READ:
        this.#queue?.running.get(message[1])?.producer?.noteRead(message[2]);
        break;
      case tag.LIST_ACTIVE_RUNS: {
        const running = [...(this.#queue?.running.values() ?? [])];
        this.outbox.post([
          tag.ACTIVE_RUNS,
          this.#queue?.lastBegun ?? 0,
          running.map((run): [number, number] => [run.serial, run.sent]),
        ]);
        break;
      }
      case tag.PING:
        this.#queue?.answerPing();
        break;
      case tag.INIT:
        this.#build(message[1]);
        break;
      case tag.STOP:
        this.#stop();
    }
  }

  async #build(spec: tag.GuestSpec): Promise<void> {
    const context = createWorkerContext(spec, (error, metadata) => this.#terminate(error, metadata));
    try {
      const instance = construct(await this.#load(spec.url, spec.isModule), spec, context);
      this.#instance = instance;
      this.outbox.post([tag.SETUP_STARTED]);
      await instance.setup?.();
      this.#queue = new GuestQueue(this, spec, instance, context);
      this.#queue.pump();
      this.outbox.post([tag.READY]);
    } catch (error) {
      await this.#port.flush?.();
      this.outbox.post([tag.BUILD_FAILED, encodeError(error)]);
    }
  }

  #terminate(error: unknown, metadata: TerminationOptions): void {
    if (this.#isTerminating) return;
    this.#isTerminating = true;
    if (this.#queue) this.#queue.isOpen = false;
    this.outbox.post([tag.TERMINATING, encodeError(error), metadata, this.#queue?.lastBegun ?? 0]);
  }

  async #stop(): Promise<void> {
    let stopped: tag.GuestMessage = [tag.STOPPED];
    try {
      await this.#instance?.teardown?.();
    } catch (error) {
      stopped = [tag.STOPPED, encodeError(error)];
    }
    await this.#port.flush?.();
    this.outbox.post(stopped);
  }
}
