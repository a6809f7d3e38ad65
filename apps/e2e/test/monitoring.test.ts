import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ConcurrentLimitGroup, FyflowScheduler, WorkerManager } from 'fyflow-scheduler';
import { Registry } from 'prom-client';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { writeSnippets } from '../support/snippets.ts';

const folder = writeSnippets('docs/monitoring.md');
afterAll(() => rmSync(folder, { recursive: true }));

/** Two tasks end well and one fails, each in 2 s. Then one runs, after a wait of 6 s, and two are queued. */
async function work(watch: (scheduler: FyflowScheduler) => void) {
  vi.useFakeTimers();
  const job = async (fails: boolean) => {
    await new Promise((resolve) => setTimeout(resolve, 2000));
    if (fails) throw new Error('refused');
  };
  const mail = WorkerManager.inline(job, { groups: ['smtp'] });
  const scheduler = new FyflowScheduler({ mail }, { smtp: new ConcurrentLimitGroup(4) });
  onTestFinished(async () => {
    await Promise.all([scheduler.shutdown(), vi.advanceTimersByTimeAsync(10_000)]);
    vi.useRealTimers();
  });
  watch(scheduler);
  Promise.allSettled([0, 1, 2, 3, 4, 5].map((n) => scheduler.run('mail', n === 1)));
  await vi.advanceTimersByTimeAsync(7000);
}

test('the Prometheus recipe gives counts, waits, run times and groups, and a second scrape doubles nothing', async () => {
  const { exportToPrometheus } = await import(join(folder, 'prometheus.js'));
  const registry = new Registry();
  await work((scheduler) => exportToPrometheus(scheduler, registry));
  const scrape = async () => {
    const lines = (await registry.metrics()).matchAll(/^(fyflow\S+) (\S+)$/gm);
    return Object.fromEntries([...lines].map(([, series, value]) => [series, Number(value)]));
  };

  const first = await scrape();
  expect(first).toMatchObject({
    'fyflow_tasks{pool="mail",state="queued"}': 2,
    'fyflow_tasks{pool="mail",state="running"}': 1,
    'fyflow_tasks_ended_total{pool="mail",state="done"}': 2,
    'fyflow_tasks_ended_total{pool="mail",state="failed"}': 1,
    'fyflow_wait_p95_seconds{pool="mail"}': expect.closeTo(6, 0),
    'fyflow_group_utilization_ratio{group="smtp"}': 0.25,
    'fyflow_run_seconds_count{pool="mail"}': 3,
    'fyflow_run_seconds_sum{pool="mail"}': 6,
  });
  expect(await scrape()).toEqual({ ...first, 'fyflow_wait_p95_seconds{pool="mail"}': 0 });
});
