import type { Halts } from '../../halts.ts';
import type { WorkerSpec } from '../../script/instance.ts';
import { Claims } from '../claims.ts';
import type { Connect, Connection } from '../connection.ts';
import { Inbox, type InboxOwner } from '../inbox.ts';
import type { GuestMessage, HostMessage, SharedMemory } from '../messages.ts';
import { Outbox } from '../outbox.ts';
import { createReportCount } from '../report-window.ts';
import { createRing } from '../ring.ts';
import { InboxReader } from './inbox-reader.ts';
import { MessageQueue } from './message-queue.ts';

export interface LinkEvents extends Omit<InboxOwner<GuestMessage>, 'poll'> {
  slackMs(): number;
  onExit(error: unknown): void;
}

/** Starts a worker, and sets up all that the host talks to it by. */
export class ThreadLink {
  readonly connection: Connection;
  readonly claims: Claims | undefined;
  readonly shared: SharedMemory | undefined;
  readonly outbox: Outbox<HostMessage>;
  readonly reader: InboxReader;
  readonly messages: MessageQueue;
  hasDied = false;

  constructor(
    connect: Connect,
    spec: WorkerSpec,
    halts: Halts,
    { receive, onUnreadable, slackMs, onExit }: LinkEvents,
  ) {
    const connection = connect(spec, {
      onMessage: (message) => {
        inbox.onMessage(message);
        this.reader.drain();
      },
      onMessageError: (error) => {
        inbox.onMessageError(error);
        this.reader.drain();
      },
      onExit: (error) => {
        this.hasDied = true;
        this.reader.close();
        this.messages.whenEmpty(() => onExit(error));
      },
    });
    this.connection = connection;
    this.claims = connection.sharesMemory ? new Claims() : undefined;
    this.shared = this.claims && {
      claims: this.claims.buffer,
      reports: createReportCount(),
      toGuest: createRing(),
      toHost: createRing(),
      halt: halts.join(),
    };
    const poll = (): GuestMessage | undefined => connection.poll();
    const setReading = connection.setReading?.bind(connection);
    const messages = new MessageQueue({ receive, setReading }, this.shared?.reports);
    const inbox: Inbox<GuestMessage> = new Inbox(
      {
        poll,
        receive: (message, time) => messages.push(message, time),
        onUnreadable(error) {
          messages.noteReportDelivered();
          onUnreadable(error);
        },
      },
      this.shared?.toHost,
    );
    this.messages = messages;
    this.reader = new InboxReader(inbox, slackMs);
    this.outbox = new Outbox((message, transfer) => connection.send(message, transfer), this.shared?.toGuest);
  }
}
