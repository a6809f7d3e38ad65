import type { TerminationOptions } from '../errors.ts';
import type { WorkerClass, WorkerInterface } from '../worker/base-worker.ts';
import { construct, createWorkerContext } from '../worker/instance.ts';
import type { GuestPort, Outbox } from './connection.ts';
import { decodeError, encodeError } from './error-codec.ts';
import { GuestQueue } from './guest-queue.ts';
import { type GuestHome, GuestRun } from './guest-run.ts';
import * as tag from './messages.ts';
import { PlainReader } from './plain-codec.ts';
import { RingWriter } from './ring.ts';

/** Given the worker's URL, if it has one. */
export type LoadWorker = (url: string | undefined) => WorkerClass | Promise<WorkerClass>;

/** The worker's half of the thread protocol: it builds the instance, takes the host's messages, and tears down. */
export class Guest implements GuestHome {
  outbox: Outbox;
  poolName = '';
  readonly #port: GuestPort;
  readonly #reader = new PlainReader();
  readonly #load: LoadWorker;
  #instance: WorkerInterface | undefined;
  /** Set once the instance is set up, which is before the host sends a run. */
  #queue: GuestQueue | undefined;
  #isTerminating = false;

  constructor(port: GuestPort, load: LoadWorker) {
    const post: Outbox['post'] = (message, transfer) => port.post(message, transfer);
    this.outbox = { post, write: post };
    this.#port = port;
    this.#load = load;
  }

  receive(message: tag.HostMessage): void {
    this.#take(message);
    this.#queue?.pump();
  }

  #take(message: tag.HostMessage): void {
    switch (message[0]) {
      case tag.AHEAD:
        this.#takeBatch(message[1], message[2]);
        break;
      case tag.RUN: {
        const run = new GuestRun(this, message[1], message[2], message[3], message[4]);
        run.admission = message[5];
        run.grants = message[6];
        this.#queue?.push(run);
        break;
      }
      case tag.ABORT:
        this.#queue?.find(message[1])?.abort(decodeError(message[2]));
        break;
      case tag.TAKE_STOCK:
        this.outbox.post([tag.STOCK, this.#queue?.lastBegun ?? 0, [...(this.#queue?.running.keys() ?? [])]]);
        break;
      case tag.INIT:
        this.#build(message[1]);
        break;
      case tag.STOP:
        this.#stop();
    }
  }

  #takeBatch(firstSerial: number, records: ArrayBuffer): void {
    const reader = this.#reader;
    reader.view = new DataView(records);
    reader.offset = 0;
    for (let serial = firstSerial; reader.offset < records.byteLength; serial++) {
      const record = reader.read();
      this.#queue?.push(new GuestRun(this, serial, record[0] as tag.TaskName, record[1], record[2] as number));
    }
  }

  async #build(spec: tag.GuestSpec): Promise<void> {
    this.poolName = spec.poolName;
    if (spec.ring) this.outbox = new RingWriter(spec.ring, this.#port);
    const context = createWorkerContext(spec, (error, metadata) => this.#terminate(error, metadata));
    try {
      const instance = construct(await this.#load(spec.url), spec, context);
      this.#instance = instance;
      this.outbox.post([tag.SETUP_STARTED]);
      await instance.setup?.();
      this.#queue = new GuestQueue(this.outbox, spec, instance, context, this.#port.poll && (() => this.#poll()));
      this.outbox.post([tag.READY]);
    } catch (error) {
      await this.#port.flush?.();
      this.outbox.post([tag.BUILD_FAILED, encodeError(error)]);
    }
  }

  #poll(): boolean {
    const message = this.#port.poll?.();
    if (message) this.#take(message);
    return message !== undefined;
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
