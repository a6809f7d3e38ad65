import type { ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import {
  type Connection,
  type ConnectionEvents,
  decodeError,
  type GuestMessage,
  type HostMessage,
} from '@fyflow/core/host';
import { builtin } from '../builtin.ts';
import { toDataUrl } from '../data-url.ts';
import type { StartOptions } from '../options.ts';
import { commandLine } from './command-line.ts';
import { FrameReader, FrameWriter } from './frames.ts';
import { BOOTSTRAP_VARIABLE, type ChildMessage, LIFELINE, TO_CHILD, TO_HOST, UNCAUGHT } from './pipes.ts';
import { HAS_PROCESS_GROUPS, killGroup } from './process-group.ts';

declare const PROCESS_BOOTSTRAP: string;

type Pipes = Record<typeof TO_CHILD | typeof TO_HOST | typeof LIFELINE, Socket>;

/** One worker in a child process. */
export class ProcessConnection implements Connection {
  readonly pollsLate = true;
  readonly sharesMemory = false;
  readonly #child: ChildProcess;
  /** Undefined if the child could not be started. */
  readonly #pipes: Pipes | undefined;
  readonly #writer = new FrameWriter();
  readonly #reader = new FrameReader<ChildMessage>();
  #failure: { error: unknown } | undefined;
  /** Undefined once the child has exited, as the number may then be given to another process. */
  #pid: number | undefined;

  constructor(options: StartOptions, events: ConnectionEvents) {
    const bootstrap = toDataUrl(PROCESS_BOOTSTRAP);
    const { spawn } = builtin('node:child_process');
    this.#child = spawn(process.execPath, commandLine(options), {
      env: { ...(options.env ?? process.env), [BOOTSTRAP_VARIABLE]: bootstrap },
      stdio: ['ignore', 'inherit', 'inherit', 'pipe', 'pipe', 'pipe'],
      // In a group of its own, a terminal's Ctrl-C misses it, and one signal ends it with all that it started.
      detached: HAS_PROCESS_GROUPS,
    });
    this.#pid = this.#child.pid;
    if (this.#pid === undefined) {
      this.#child.on('error', events.onExit);
      return;
    }

    const pipes = this.#child.stdio as unknown as Pipes;
    this.#pipes = pipes;
    // A pipe breaks only when the child dies, and its exit says why.
    for (const fd of [TO_CHILD, TO_HOST, LIFELINE] as const) pipes[fd].on('error', () => {});
    pipes[TO_CHILD].unref();
    pipes[LIFELINE].unref();
    pipes[TO_HOST].on('data', (chunk: Buffer) => {
      this.#reader.add(chunk);
      this.#deliver(events);
    });
    this.#child.on('exit', () => {
      this.kill();
      this.#pid = undefined;
      this.setReading(true);
      pipes[TO_CHILD].destroy();
      pipes[LIFELINE].destroy();
    });
    // Comes after the exit, once all that the child wrote has been read.
    this.#child.on('close', (code, signal) => {
      events.onExit(this.#failure ? this.#failure.error : exitError(code, signal));
    });
  }

  send(message: HostMessage, transfer?: readonly object[]): void {
    this.#pipes?.[TO_CHILD].write(this.#writer.frame(message, transfer));
  }

  poll(): GuestMessage | undefined {
    const message = this.#reader.next();
    if (message?.[0] !== UNCAUGHT) return message;
    this.#failure = { error: decodeError(message[1]) };
    return this.poll();
  }

  setReading(isReading: boolean): void {
    // The last of what a dead child wrote has to be read, or its end is never reported.
    if (isReading || this.#pid === undefined) this.#pipes?.[TO_HOST].resume();
    else this.#pipes?.[TO_HOST].pause();
  }

  holdProcess(isHeld: boolean): void {
    for (const handle of [this.#child, this.#pipes?.[TO_HOST]]) {
      if (isHeld) handle?.ref();
      else handle?.unref();
    }
  }

  kill(): void {
    if (this.#pid !== undefined) killGroup(this.#pid);
  }

  #deliver(events: ConnectionEvents): void {
    for (;;) {
      let message: GuestMessage | undefined;
      try {
        message = this.poll();
      } catch (error) {
        events.onMessageError(error);
        continue;
      }
      if (message === undefined) return;
      events.onMessage(message);
    }
  }
}

function exitError(code: number | null, signal: NodeJS.Signals | null): Error {
  const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
  const hint =
    signal === 'SIGABRT' ? ', as by a full heap or a failed native check. Its standard error says which' : '';
  return Object.assign(new Error(`The worker process ${how}${hint}`), { exitCode: code, signal });
}
