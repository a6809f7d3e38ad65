import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Responsiveness } from '../../src/workers/pool/responsiveness.ts';

/** How many runs a child is given at once, after it has answered a ping in this many turns of a host that lags. */
async function windowAfter(turns: number) {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const child = new Responsiveness({ load: 100 } as any, { ping() {} } as any);
  const fill = (given = 0) => {
    for (; child.accepts(false); given++) child.noteGiven(false, 0);
    return given;
  };
  fill();
  for (let turn = 0; turn < turns; turn++) {
    vi.advanceTimersByTime(50);
    await nextTurn();
  }
  child.onPong();
  return fill();
}

test("the host's own lag does not count against a child", async () => expect(await windowAfter(2)).toBe(2));

test('a child that leaves a ping unanswered gets one run at a time', async () => expect(await windowAfter(4)).toBe(1));
