import type { TerminationOptions } from '../errors.ts';
import type { WorkerClass, WorkerInterface } from '../worker/base-worker.ts';
import { construct, createWorkerContext } from '../worker/instance.ts';
import type { GuestPort } from './connection.ts';
import { decodeError, encodeError } from './error-codec.ts';
import { GuestQueue } from './guest-queue.ts';
import { type GuestHome, GuestRun } from './guest-run.ts';
import * as tag from './messages.ts';

/** Given the worker's URL, if it has one. */
export type LoadWorker = (url: string | undefined) => WorkerClass | Promise<WorkerClass>;

/** The worker's half of the thread protocol: it builds the instance, takes the host's messages, and tears down. */
export class Guest implements GuestHome {
  readonly port: GuestPort;
  poolName = '';
  readonly #load: LoadWorker;
  #instance: WorkerInterface | undefined;
  /** Set once the instance is set up, which is before the host sends a run. */
  #queue: GuestQueue | undefined;
  #isTerminating = false;

  constructor(port: GuestPort, load: LoadWorker) {
    this.port = port;
    this.#load = load;
  }

  receive(message: tag.HostMessage): void {
    this.#take(message);
    this.#queue?.pump();
  }

  #take(message: tag.HostMessage): void {
    switch (message[0]) {
      case tag.AHEAD:
        for (let at = 2, serial = message[1]; at < message.length; at += 3) {
          this.#queue?.push(
            new GuestRun(this, serial++, message[at] as tag.TaskName, message[at + 1], message[at + 2] as number),
          );
        }
        break;
      case tag.RUN: {
        const run = new GuestRun(this, message[1], message[2], message[3], message[4]);
        run.isAhead = false;
        run.wantsNotice = message[5];
        run.grants = message[6];
        this.#queue?.push(run);
        break;
      }
      case tag.ABORT:
        this.#queue?.find(message[1])?.abort(decodeError(message[2]));
        break;
      case tag.TAKE_STOCK:
        this.port.post([tag.STOCK, this.#queue?.lastBegun ?? 0, [...(this.#queue?.running.keys() ?? [])]]);
        break;
      case tag.INIT:
        this.#build(message[1]);
        break;
      case tag.STOP:
        this.#stop();
    }
  }

  async #build(spec: tag.GuestSpec): Promise<void> {
    this.poolName = spec.poolName;
    const context = createWorkerContext(spec, (error, metadata) => this.#terminate(error, metadata));
    try {
      const instance = construct(await this.#load(spec.url), spec, context);
      this.#instance = instance;
      this.port.post([tag.SETUP_STARTED]);
      await instance.setup?.();
      this.#queue = new GuestQueue(this.port, spec, instance, context, () => this.#poll());
      this.port.post([tag.READY]);
    } catch (error) {
      await this.port.flush?.();
      this.port.post([tag.BUILD_FAILED, encodeError(error)]);
    }
  }

  #poll(): boolean {
    const message = this.port.poll?.();
    if (message) this.#take(message);
    return message !== undefined;
  }

  #terminate(error: unknown, metadata: TerminationOptions): void {
    if (this.#isTerminating) return;
    this.#isTerminating = true;
    if (this.#queue) this.#queue.isOpen = false;
    this.port.post([tag.TERMINATING, encodeError(error), metadata, this.#queue?.lastBegun ?? 0]);
  }

  async #stop(): Promise<void> {
    let stopped: tag.GuestMessage = [tag.STOPPED];
    try {
      await this.#instance?.teardown?.();
    } catch (error) {
      stopped = [tag.STOPPED, encodeError(error)];
    }
    await this.port.flush?.();
    this.port.post(stopped);
  }
}
