import { expect, test } from 'vitest';
import { play } from './play.ts';

// Chance comes up with each of these about once in 100,000 histories, or less. The judge throws if one goes wrong.

const submit = (attempt = {}, copies = 1) => ({
  do: 'submit',
  task: { pool: 0, groups: 0, keys: ['a'], cost: 1, attempts: [attempt] },
  copies,
});
const hold = (copies = 1) => submit({ takes: 'for ever' }, copies);
const stall = (part: string) => ({ do: 'stall', thread: 0, part });
const wait = (ms: number) => ({ do: 'wait', ms });

/** Plays the steps on threads of two slots, and returns the lines of the trace that match. */
async function traceOf(maxThreads: number, steps, wanted: RegExp) {
  const pool = { kind: 'shared memory', groups: 0, maxThreads, maxConcurrentTasks: 2, cancelGraceMs: 20 };
  const setting = { groups: [], pools: [pool], isHeard: true, isMended: true, listeners: [] };
  const trace: string[] = [];
  await play({ ...setting, steps: steps.map((step) => ({ step })) }, new Set(), trace);
  return trace.filter((line) => wanted.test(line));
}

// Chromium lets a busy worker go on for two seconds after `terminate()`.
test('a killed thread that lives on does not begin a task that has run elsewhere since', async () => {
  const restart = { do: 'restartWorker', pool: 0, worker: 0 };
  const steps = [submit(), stall('thread'), stall('kill'), submit(), restart, wait(1100)];
  expect(await traceOf(1, steps, /requeued t1|t1 begins/)).toEqual(['2020 requeued t1', '2020 t1 begins on p0-1']);
});

test("a thread that begins the last of its backlog gets a task from another's for its free slot", async () => {
  const finish = { do: 'finish', run: 0 };
  const fill = [hold(), stall('host'), hold(), hold(3), finish, finish, hold(), finish, hold()];
  const steps = [...fill, { do: 'unstall', thread: 0 }];
  expect(await traceOf(2, steps, /t6 begins/)).toEqual(['1000 t6 begins on p0-1']);
});

test("a killed thread's late failure leaves it known that its place needs a restart", async () => {
  const kill = [stall('kill'), { do: 'cancel', task: 0 }, wait(25)];
  const retire = [submit({ takes: 1, ends: 'retires' }), wait(10)];
  const steps = [hold(), submit({ takes: 'for ever', ends: 'throws' }), ...kill, ...retire, { do: 'finish', run: 1 }];
  expect(await traceOf(1, steps, /restartWorker/)).toHaveLength(1);
});
