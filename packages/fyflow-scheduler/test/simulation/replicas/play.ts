import { MemoryBackend } from '../../../../limits/test/store/memory-backend.ts';
import { LEASE_MS } from './replica.ts';
import { Site } from './site.ts';

/** Longer than all the tasks of any history can take under its limits. */
const LONG_MS = 4_000_000;
/** The longest run and the longest window, one after the other, and then a second for whoever does not come. */
const QUIET_MS = 3000 + 6000 + 1500;
/** For one task beside floods: a few windows, or a few tries at having runs end. */
const SOON_MS = 6000;
/** Beside a flood of its own process, the bound of one scheduler comes first: six drain times, for two lanes and four gates. */
const LOCAL_BOUND_MS = 6 * 2 * 4 * (50 + 2 * 400 + 1000);

function trouble(site: Site, { do: kind, replica, ms }) {
  const { troubles, executions, listener } = site.replicas[replica];
  const { now } = site.clock;
  troubles[kind] = Math.max(troubles[kind], now + ms);
  site.troubledUntil = Math.max(site.troubledUntil, now + ms + LEASE_MS);
  // It may have renewed its leases up to a third of one ago.
  if (kind === 'stop' && troubles.stop > now + LEASE_MS / 2)
    for (const each of executions) each.countsUntil = Math.min(each.countsUntil, now + LEASE_MS / 2);
  if (kind === 'cut off') site.later(ms, () => site.replicas[replica].act(() => listener?.onListening(true)));
}

const STEPS = {
  wait: (site: Site, { ms }) => site.run(ms),
  submit(site: Site, { replica, task, count }) {
    for (let n = 0; n < count; n++) site.replicas[replica].submit(task);
  },
  /** One process streams on the room that it has to spare, when another is told to wait. */
  async 'refuse a busy process'(site: Site, { replica, groups }) {
    const task = { groups, key: 'a', cost: 0.01, takesMs: 20, priority: 0, does: 'nothing' };
    STEPS.submit(site, { replica, task, count: 12 * site.history.slots + 20 });
    await site.run(100);
    site.replicas[(replica + 1) % 3].submit({ ...task, takesMs: 0, does: 'retry after' });
  },
  flood(site: Site, { replica, task, count }) {
    const flooder = site.replicas[replica];
    const again = () => flooder.isClosing || site.isCalm || flooder.submit(task, again);
    for (let n = 0; n < count; n++) again();
  },
  async 'expect soon'(site: Site, { replica, task }) {
    let isDone = false;
    site.replicas[replica].submit(task, () => {
      isDone = true;
    });
    await site.run(SOON_MS + (replica < 2 ? LOCAL_BOUND_MS : 0), () => isDone);
    if (!isDone) site.fail('a task is starved by a flood');
  },
  async 'expect equal shares'(site: Site) {
    const floods = site.replicas.slice(0, 2);
    const before = floods.map(({ done }) => done);
    const shares = () => floods.map(({ done }, index) => done - before[index]);
    await site.run(LONG_MS, () => Math.max(...shares()) >= 300);
    if (Math.min(...shares()) < 0.8 * Math.max(...shares())) site.fail(`equal backlogs got ${shares().join(' and ')}`);
    site.seen.add('equal shares');
  },
  /** Equal ones, unless the smaller pool cannot use its half. The rest then goes to the other. */
  async 'expect fair shares'(site: Site, { takesMs }) {
    const { groups, fewerSlots, latencyMs } = site.history;
    const [{ limit, windowMs, hold }] = groups;
    const floods = site.replicas.slice(0, 2);
    const before = floods.map(({ done }) => done);
    const ms = 30 * windowMs;
    await site.run(ms);
    const [large, small] = floods.map(({ done }, index) => done - before[index]);
    const whole = (limit * ms) / (windowMs + (hold === 'finish' ? takesMs : 0) + 2 * latencyMs);
    const most = (fewerSlots * ms) / (takesMs + 4 * latencyMs);
    // A pool that would need every slot busy all the time loses what it waits.
    const canUseHalf = 0.8 * most >= whole / 2;
    if (small < (!canUseHalf ? 0.4 * most : 0.8 * Math.min(large, most)) || large < 0.8 * small)
      site.fail(`the pools got ${large} and ${small}, of ${most}`);
    if (large + small < 0.9 * whole) site.fail(`the pools used ${large} and ${small} of ${whole}`);
    site.seen.add(canUseHalf ? 'equal shares' : 'a pool that cannot use its share');
  },
  kill(site: Site, { replica }) {
    site.replicas[replica].kill();
    site.troubledUntil = Math.max(site.troubledUntil, site.clock.now + LEASE_MS);
    site.start(replica);
  },
  close(site: Site, { replica }) {
    site.replicas[replica].close();
    site.start(replica);
  },
  stop: trouble,
  'cut off': trouble,
  'lose replies': trouble,
  'lose news': trouble,
  'slow down': trouble,
  'refuse writes'(site: Site, { ms }) {
    site.readOnlyUntil = Math.max(site.readOnlyUntil, site.clock.now + ms);
    site.troubledUntil = Math.max(site.troubledUntil, site.readOnlyUntil + LEASE_MS);
  },
  /** As the manual assumes: the processes that live are there to restore, and one of them is back before a new one asks. */
  async 'lose all data'(site: Site) {
    await site.run(Math.max(0, site.troubledUntil - site.clock.now) + 100);
    site.backend = new MemoryBackend();
    site.troubledUntil = site.clock.now + 2 * LEASE_MS;
    site.judge.executions = site.judge.executions.filter(({ replica }: any) => !replica.isDead && !replica.isClosing);
    for (const replica of site.replicas) replica.act(() => replica.listener?.onListening(true));
    await site.run(LEASE_MS / 2);
  },
};

/** As `play` of the one process's simulation. */
export async function playReplicas(history, seen: Set<string>, trace?: string[]) {
  const site = new Site(history, seen, trace);
  const exitListeners = process.listeners('beforeExit');
  await site.clock.during(async () => {
    for (const index of [0, 1, 2]) site.start(index);
    for (const step of history.steps) {
      site.log(JSON.stringify(step));
      await STEPS[step.do](site, step);
    }
    site.isCalm = true;
    const isDone = () => site.lives.every(({ isDead, unsettled }) => isDead || unsettled === 0);
    await site.run(site.troubledUntil - site.clock.now);
    const { executions } = site.judge;
    for (let starts = -1; !isDone() && !site.violation && starts < executions.length; ) {
      starts = executions.length;
      await site.run(QUIET_MS, isDone);
    }
    if (!isDone()) site.fail(`tasks wait, and none has started in ${QUIET_MS} ms without a fault`);
    await site.run(Math.max(0, site.troubledUntil - site.clock.now) + 15 * LEASE_MS);
    // Each request renews its sender's record, so this also shows that they have stopped.
    if (!site.backend.isEmptyAt(site.storeTime)) site.fail('idle processes leave something in the store');
  });
  for (const left of process.listeners('beforeExit'))
    if (!exitListeners.includes(left)) process.off('beforeExit', left);
  if (site.violation) throw site.violation;
}
