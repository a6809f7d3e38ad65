import { equal, ok, rejects } from '../assert.js';
import { range, record } from '../trial.js';

const BLOCK_MS = 20;

/** Whether the second of two tasks began while the host was still busy with the result of the first. */
async function beginsUnasked({ call, scheduler }) {
  let blockedAt;
  const block = () => {
    blockedAt = Date.now();
    while (Date.now() < blockedAt + BLOCK_MS);
  };
  scheduler.addEventListener('task.completed', block, { once: true });
  const [, beganAt] = await Promise.all([call('echo'), call('clock')]);
  return beganAt < blockedAt + BLOCK_MS / 2;
}

export const sendAhead = {
  async 'a worker begins its next task unasked only where memory is shared'(t) {
    const started = t.start();
    await started.warmUp();
    let wasAhead = false;
    // On a loaded machine, a thread that seems stalled is sent nothing ahead.
    for (let tries = t.can.sendsAhead ? 100 : 3; tries > 0 && !wasAhead; tries--) {
      wasAhead = await beginsUnasked(started);
    }
    equal(wasAhead, t.can.sendsAhead);
  },

  async 'one worker starts tasks in the order of submission, each exactly once'(t) {
    const { call } = t.start();
    await Promise.all(range(3000).map((index) => call('note', index)));
    equal(await call('notes'), range(3000));
  },

  async 'tasks behind a running one are still pending'(t) {
    const { call, heard, scheduler, warmUp } = t.start();
    await warmUp();
    const starts = record(scheduler, 'task.running');
    call('hold', null, { id: 'held' });
    for (const index of range(50)) call('echo', index);
    await heard('held', 'began');
    equal([scheduler.stats.running, scheduler.stats.queued, starts.length], [1, 50, 1]);
  },

  async 'no task waits behind a long one while another worker is free'(t) {
    const { call, scheduler, warmUp } = t.start({ minThreads: 2, maxThreads: 2 });
    await warmUp();
    const quick = () => range(500).map((index) => call('echo', index));
    const before = quick();
    call('hold');
    await Promise.all([...before, ...quick()]);
    equal(scheduler.stats.done, 1200);
  },

  async 'a result is not held behind the task that follows it'(t) {
    const { call, warmUp } = t.start({ cancelGraceMs: 10 });
    await warmUp();
    const quick = call('echo', 'at once');
    call(t.can.killsBusyCode ? 'spin' : 'hold');
    equal(await quick, 'at once');
  },

  async 'a timeout counts from the real start, not from the wait behind another task'(t) {
    const { call, warmUp } = t.start();
    await warmUp();
    const slow = call('dawdle', 100);
    const timed = call('hold', null, { timeoutMs: 20 });
    let isSlowDone = false;
    slow.then(() => {
      isSlowDone = true;
    });
    await rejects(timed, t.fyflow.TimeoutError);
    ok(isSlowDone, 'the task in front had ended by then');
    equal(await call('notes'), ['TimeoutError']);
  },

  async 'tasks that share an object share it in the worker only if nothing is cloned'(t) {
    const { call, warmUp } = t.start();
    await warmUp();
    const shared = {};
    await Promise.all(range(200).map(() => call('note', shared)));
    equal(new Set(await call('notes')).size, t.can.clones ? 200 : 1);
  },
};
