import type { FyflowScheduler } from '@fyflow/core';
import type { AttemptStart, ObservedAttempt } from '@fyflow/core/trace';
import type { Attributes, BatchObservableCallback, Meter } from '@opentelemetry/api';
import { kindOf, typeOf } from './spans.ts';

/** The SDK's own buckets suit milliseconds. */
const SECONDS = { unit: 's', advice: { explicitBucketBoundaries: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60, 300] } };

/** Returns what to call for each attempt. */
export function timeAttempts(meter: Meter, owner: Attributes): (start: AttemptStart) => ObservedAttempt['end'] {
  const waits = meter.createHistogram('fyflow.task.wait.duration', {
    ...SECONDS,
    description: 'From joining the queue to starting',
  });
  const runs = meter.createHistogram('fyflow.task.run.duration', {
    ...SECONDS,
    description: 'From the start of an attempt to its end',
  });
  return (start) => {
    const startedAt = performance.now();
    const kind = kindOf(owner, start);
    waits.record(start.waitMs / 1000, kind);
    return (outcome, error) =>
      runs.record(
        (performance.now() - startedAt) / 1000,
        outcome === 'done' ? kind : { ...kind, 'error.type': typeOf(error) },
      );
  };
}

/** Reads the scheduler whenever metrics are collected. Returns the function that ends that. */
export function observeScheduler(meter: Meter, owner: Attributes, scheduler: FyflowScheduler): () => void {
  const instruments = {
    live: meter.createObservableUpDownCounter('fyflow.task.count', { unit: '{task}', description: 'Unfinished tasks' }),
    ended: meter.createObservableCounter('fyflow.task.ended', { unit: '{task}', description: 'Tasks that have ended' }),
    workers: meter.createObservableUpDownCounter('fyflow.worker.count', {
      unit: '{worker}',
      description: 'Workers that are set up',
    }),
    use: meter.createObservableGauge('fyflow.group.utilization', {
      unit: '1',
      description: 'The share of a limit that is in use',
    }),
    limit: meter.createObservableUpDownCounter('fyflow.group.limit', { description: "A group's present limit" }),
  };
  const collect: BatchObservableCallback = (result) => {
    const { live, ended, workers, use, limit } = instruments;
    for (const [name, metrics] of Object.entries(scheduler.getMetrics())) {
      const pool = { ...owner, 'fyflow.pool.name': name };
      for (const state of ['queued', 'running', 'abandoned'] as const)
        result.observe(live, metrics[state], { ...pool, 'fyflow.task.state': state });
      for (const state of ['done', 'failed'] as const)
        result.observe(ended, metrics[state], { ...pool, 'fyflow.task.state': state });
      result.observe(workers, metrics.workers, pool);
    }
    for (const [id, metrics] of Object.entries(scheduler.getResourceMetrics())) {
      const group = { ...owner, 'fyflow.group.id': id };
      result.observe(use, metrics.utilization, group);
      if (metrics.limit < Infinity) result.observe(limit, metrics.limit, group);
    }
  };
  meter.addBatchObservableCallback(collect, Object.values(instruments));
  return () => meter.removeBatchObservableCallback(collect, Object.values(instruments));
}
