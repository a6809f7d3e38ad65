import { Dedupe } from '../features/dedupe/dedupe.ts';
import { Explainer } from '../features/explain/explain.ts';
import { Spawner } from '../features/lineage/spawn.ts';
import { Metrics } from '../features/metrics/metrics.ts';
import { Shutdown } from '../features/shutdown/shutdown.ts';
import { Stalls } from '../features/stalls/stalls.ts';
import type { Kernel } from '../kernel/kernel.ts';

export interface Features {
  readonly explainer: Explainer;
  readonly metrics: Metrics;
  readonly shutdown: Shutdown;
}

/** No feature knows another. What one needs of another is handed over here. */
export function addFeatures(kernel: Kernel): Features {
  const stalls = new Stalls(kernel);
  kernel.hooks.sharing = new Dedupe(kernel);
  kernel.hooks.spawning = new Spawner(kernel);
  return {
    explainer: new Explainer(kernel),
    metrics: new Metrics(kernel),
    shutdown: new Shutdown(kernel, () => {
      for (const { residency } of kernel.queues) residency?.stop();
      stalls.announceStuckWorkers();
    }),
  };
}
