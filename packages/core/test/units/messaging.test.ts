import * as fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { InboxReader } from '../../src/workers/protocol/host/inbox-reader.ts';
import { Inbox } from '../../src/workers/protocol/inbox.ts';
import { REPORTED, WAKE } from '../../src/workers/protocol/messages.ts';
import { Outbox } from '../../src/workers/protocol/outbox.ts';
import { createRing, POLLING } from '../../src/workers/protocol/ring.ts';

// Before the imports, as the reader keeps the timer functions that it finds.
vi.hoisted(() => vi.useFakeTimers());
afterAll(() => vi.useRealTimers());

/** A thread and a host joined by a port that delivers only when it is told to. */
function joined(canPoll: boolean, isStreaming = true) {
  const port = [];
  const heard = [];
  const ring = createRing();
  const inbox = new Inbox<any>(
    {
      poll: () => (canPoll ? port.shift() : undefined),
      receive: (message) => message[0] !== WAKE && heard.push(message[1]),
      onUnreadable: () => expect.unreachable(),
    },
    ring,
  );
  const reader = new InboxReader(inbox, () => Number(isStreaming));
  const thread = new Outbox<any>((message) => port.push(structuredClone(message)), ring);
  const deliver = () => {
    if (port.length === 0) return;
    inbox.onMessage(port.shift());
    reader.drain();
  };
  return { port, heard, inbox, reader, thread, deliver };
}

const LARGE = Array.from({ length: 14 }, () => 'x'.repeat(250));

test('every message arrives once and in order, however the ring fills, wraps and mixes with the port', () => {
  const step = fc.tuple(fc.constantFrom('small', 'large', 'cloned', 'posted', 'staged', 'deliver', 'wait'), fc.nat(60));
  fc.assert(
    fc.property(fc.boolean(), fc.boolean(), fc.array(step, { minLength: 20 }), (canPoll, isStreaming, steps) => {
      const { port, heard, thread, deliver } = joined(canPoll, isStreaming);
      let said = 0;
      for (const [kind, times] of steps) {
        for (let left = times; left > 0; left--) {
          if (kind === 'deliver') deliver();
          else if (kind === 'wait') vi.advanceTimersByTime(1);
          else if (kind === 'posted') thread.post([REPORTED, said++, null]);
          else if (kind === 'staged') said += Number(thread.stage([REPORTED, said, LARGE]));
          else thread.write([REPORTED, said++, { small: 1, large: LARGE, cloned: new Date() }[kind]]);
        }
      }
      thread.flush();
      while (port.length > 0) deliver();
      vi.advanceTimersByTime(5);
      expect(heard).toEqual([...Array(said).keys()]);
      expect(vi.getTimerCount()).toBe(0);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a host that is watching is not woken, and hears within a millisecond', () => {
  const { port, heard, thread, deliver } = joined(true);
  thread.write([REPORTED, 0, null]);
  deliver();
  thread.write([REPORTED, 1, null]);
  expect(port).toEqual([]);
  vi.advanceTimersByTime(1);
  expect(heard).toEqual([0, 1]);
});

test('what a dead thread wrote is read, also behind a message that the port lost', () => {
  const { port, heard, inbox, thread } = joined(false);
  thread.post([REPORTED, 0, null]);
  thread.write([REPORTED, 1, null]);
  port.length = 0;
  inbox.close();
  expect(heard).toEqual([1]);
});

test('a message that cannot be cloned leaves no later one unheard', () => {
  const { port, heard, thread, deliver } = joined(true, false);
  expect(() => thread.write([REPORTED, 0, () => {}] as any)).toThrow();
  thread.write([REPORTED, 1, null]);
  while (port.length > 0) deliver();
  expect(heard).toEqual([1]);
});

test('an urgent message wakes a host that would only look later', () => {
  const { port, heard, thread, deliver } = joined(true);
  thread.write([REPORTED, 0, null]);
  deliver();
  thread.write([REPORTED, 1, null], POLLING);
  expect(port).toEqual([[WAKE]]);
  deliver();
  expect(heard).toEqual([0, 1]);
});

test('what is staged stays unseen until the flush, which wakes the reader once', () => {
  const { port, heard, reader, thread, deliver } = joined(true, false);
  for (const n of [0, 1, 2]) thread.stage([REPORTED, n, null]);
  reader.drain();
  expect([heard, port]).toEqual([[], []]);
  thread.flush();
  thread.flush();
  expect(port).toEqual([[WAKE]]);
  deliver();
  expect(heard).toEqual([0, 1, 2]);
});

test('a wait for a reply ends under a clock that stands still, and the reply then wakes the host', () => {
  const { port, heard, reader, thread, deliver } = joined(true);
  reader.spin(0.05);
  thread.write([REPORTED, 0, null]);
  expect(port).toEqual([[WAKE]]);
  deliver();
  expect(heard).toEqual([0]);
});

test.each([
  [true, [0]],
  [false, []],
])('a wait for a reply that was posted takes it only where the port can be polled: %s', (canPoll, expected) => {
  const { heard, reader, thread } = joined(canPoll);
  thread.post([REPORTED, 0, null]);
  reader.spin(0.05);
  expect(heard).toEqual(expected);
});

test('a port that never runs dry is left alone until the timers have had their turn', () => {
  const { port, heard, reader, thread } = joined(true, false);
  for (let n = 0; n < 10_000; n++) thread.post([REPORTED, n, null]);
  reader.drain();
  const taken = heard.length;
  reader.drain();
  expect(heard).toHaveLength(taken);
  expect(port.length).toBeGreaterThan(0);
  vi.advanceTimersByTime(10);
  expect(heard).toEqual([...Array(10_000).keys()]);
});
