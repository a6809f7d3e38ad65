import { instrument } from '@fyflow/otel';
import { SpanStatusCode } from '@opentelemetry/api';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { ConcurrentLimitGroup, FyflowScheduler, KeyedConcurrentLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { sharedRedis } from '../bullmq/stage.ts';
import { exporter, tracer } from './sdk.js';

const WORKER = new URL('./traced-worker.js', import.meta.url);
const stage = sharedRedis();
beforeEach(() => exporter.reset());

function instrumented(pools, groups?, options?) {
  const scheduler = new FyflowScheduler<any>(pools, groups);
  instrument(scheduler, options);
  onTestFinished(async () => {
    await Promise.all([scheduler.shutdown({ drain: false }), vi.isFakeTimers() && vi.advanceTimersByTimeAsync(10_000)]);
    vi.useRealTimers();
  });
  return scheduler;
}

const inRequest = (work) => tracer.startActiveSpan('request', (span) => work().finally(() => span.end()));
const spansNamed = (name: string) => exporter.getFinishedSpans().filter((span) => span.name === name);
const idOf = (name: string) => spansNamed(name)[0].spanContext().spanId;

/** Each span, after its parent. */
function tree() {
  const spans = exporter.getFinishedSpans().filter(({ name }) => name !== 'inner');
  const nameOf = (id?: string) => spans.find((span) => span.spanContext().spanId === id)?.name;
  return spans.map(({ name, parentSpanContext }) => `${nameOf(parentSpanContext?.spanId) ?? ''} > ${name}`).sort();
}

const FAMILY = [
  ' > request',
  'request > run work.parent',
  'run work.parent > run work.inner',
  'run work.parent > run work.spawned',
];

describe.each([
  ['inline', { inline: true }],
  ['on a thread', {}],
  ['in a child process', { isolation: 'process' }],
])('%s', (_, mode) => {
  const open = () => instrumented({ work: WorkerManager.module(WORKER, { maxThreads: 1, ...mode }) });

  test("a task, its children and the spans made in them join the submitter's trace", async () => {
    const scheduler = open();
    const inner = await inRequest(() => scheduler.run('work', null, { fn: 'parent' }));
    await scheduler.onIdle();
    expect(tree()).toEqual(FAMILY);
    expect(inner).toEqual({
      traceId: spansNamed('request')[0].spanContext().traceId,
      parentId: idOf('run work.inner'),
    });
  });

  test('many requests at once each keep their own, through run, map and stream', async () => {
    const scheduler = open();
    const tracesOf = async (calls) => {
      const all = [];
      for await (const { traceId } of calls) all.push(traceId);
      return all;
    };
    const ways = [
      () => Array.from({ length: 300 }, () => scheduler.run('work', null, { fn: 'inner' })),
      () => scheduler.map('work', [1, 2, 3], { fn: 'inner' }),
      () => scheduler.stream('work', null, { fn: 'values' }),
    ];
    await Promise.all(
      [...ways, ...ways].map((way) =>
        tracer.startActiveSpan('request', async (span) =>
          expect(new Set(await tracesOf(way()))).toEqual(new Set([span.spanContext().traceId])),
        ),
      ),
    );
  });
});

test('a job, and what it spawns and awaits on its node, join the trace of its producer and keep its meta', async () => {
  const { cluster, startNode } = stage();
  const { scheduler } = await startNode({ work: WorkerManager.module(WORKER, { maxThreads: 1 }) });
  instrument(scheduler);
  const results = [];
  scheduler.addEventListener('task.completed', ({ detail }) => results.push(detail.result));
  const inner = await inRequest(() => cluster.run('work', null, { fn: 'parent', meta: { request: 'r1' } }));
  await cluster.onIdle();
  expect(tree()).toEqual(FAMILY);
  expect(inner.traceId).toBe(spansNamed('request')[0].spanContext().traceId);
  expect(results).toContainEqual({ request: 'r1' });
});

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

test('each attempt has a span, with its wait, what it waited for and how it ended', async () => {
  vi.useFakeTimers();
  const work = WorkerManager.inline(
    async (ms, { attempt, taskId }) => {
      await sleep(ms);
      if (taskId === 'flaky' && attempt === 1) throw new RangeError('once');
    },
    { groups: ['tenants'], maxConcurrentTasks: 9, retryPolicy: { maxRetries: 1 } },
  );
  const scheduler = instrumented({ work }, { tenants: new KeyedConcurrentLimitGroup(1) });
  const submit = (id, limitKey, ms, own?) => scheduler.run('work', ms, { id, limitKey, ...own }).catch(() => {});
  submit('first', 'acme', 1500);
  submit('flaky', 'acme', 100);
  submit('slow', 'elm', 200, { timeoutMs: 50, retryPolicy: {} });
  submit('dropped', 'oak', 200);
  await vi.advanceTimersByTimeAsync(20);
  scheduler.cancel('dropped');
  await vi.advanceTimersByTimeAsync(3000);
  const keys = ['task.id', 'task.attempt', 'attempt.outcome', 'wait.duration', 'wait.reason', 'wait.group', 'wait.key'];
  expect(
    exporter
      .getFinishedSpans()
      .map(({ attributes, status }) =>
        [
          ...keys.map((key) => attributes[`fyflow.${key}`]),
          attributes['error.type'],
          status.code === SpanStatusCode.ERROR,
        ].join(),
      ),
  ).toEqual([
    'dropped,1,interrupted,0,none,,,CancelledError,false',
    'slow,1,failed,0,none,,,TimeoutError,true',
    'first,1,done,0,none,,,,false',
    'flaky,1,failed,1.5,group,tenants,acme,RangeError,true',
    'flaky,2,done,0,none,,,,false',
  ]);
});

class Reader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}

  async points() {
    const { resourceMetrics, errors } = await this.collect();
    expect(errors).toEqual([]);
    return Object.fromEntries(
      resourceMetrics.scopeMetrics[0].metrics.flatMap(({ descriptor, dataPoints }) =>
        dataPoints.map(({ attributes, value }) => [[descriptor.name, ...Object.values(attributes)].join(' '), value]),
      ),
    );
  }
}

test('schedulers with pools of one name keep their own metrics', async () => {
  const reader = new Reader();
  const meterProvider = new MeterProvider({ readers: [reader] });
  for (const [at, name] of [undefined, undefined, 'mail'].entries()) {
    const scheduler = instrumented({ work: WorkerManager.inline(String) }, {}, { meterProvider, name });
    for (let n = 0; n <= at; n++) await scheduler.run('work', n);
  }
  expect(await reader.points()).toMatchObject({
    'fyflow.task.ended default work done': 1,
    'fyflow.task.ended default-2 work done': 2,
    'fyflow.task.ended mail work done': 3,
  });
});

test('metrics give counts, waits, run times and groups', async () => {
  vi.useFakeTimers();
  const reader = new Reader();
  const mail = WorkerManager.inline(
    (fails) => sleep(2000).then(() => fails && Promise.reject(new RangeError('refused'))),
    { groups: ['smtp'] },
  );
  const scheduler = instrumented(
    { mail },
    { smtp: new ConcurrentLimitGroup(4) },
    { meterProvider: new MeterProvider({ readers: [reader] }) },
  );
  Promise.allSettled([0, 1, 2, 3, 4, 5].map((n) => scheduler.run('mail', n === 1)));
  await vi.advanceTimersByTimeAsync(7000);

  expect(await reader.points()).toMatchObject({
    'fyflow.task.count default mail queued': 2,
    'fyflow.task.count default mail running': 1,
    'fyflow.task.ended default mail done': 2,
    'fyflow.task.ended default mail failed': 1,
    'fyflow.worker.count default mail': 1,
    'fyflow.group.utilization default smtp': 0.25,
    'fyflow.group.limit default smtp': 4,
    'fyflow.task.wait.duration default mail': { count: 4, sum: 12 },
    'fyflow.task.run.duration default mail': { count: 2, sum: 4 },
    'fyflow.task.run.duration default mail RangeError': { count: 1, sum: 2 },
  });
  expect(spansNamed('run mail')[1].attributes['fyflow.wait.reason']).toBe('pool');
});
