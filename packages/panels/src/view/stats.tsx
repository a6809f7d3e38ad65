import type { SchedulerStats } from '@fyflow/core';
import { formatCount } from '../format.ts';

export function Stats({ stats }: { stats: SchedulerStats }) {
  return (
    <dl class="stats">
      {Object.entries(stats).map(([name, count]) => (
        <div key={name}>
          <dt>{name === 'failed' ? 'failed or cancelled' : name}</dt>
          <dd data-testid={name}>{formatCount(count)}</dd>
        </div>
      ))}
    </dl>
  );
}
