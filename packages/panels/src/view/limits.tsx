import { formatCount, formatMs, formatUse } from '../format.ts';
import type { Gauge } from '../model/limits.ts';
import { Panel } from './panel.tsx';

function remarksOn({ isAdaptive, ceiling, isShared }: Gauge): string {
  const adaptive = Number.isFinite(ceiling) ? `adaptive, up to ${formatCount(ceiling as number)}` : 'adaptive';
  return [isAdaptive && adaptive, isShared && "shared: this process's use"].filter(Boolean).join('; ');
}

function Row({ gauge }: { gauge: Gauge }) {
  const { name, used, limit, windowMs, pausedMs, color } = gauge;
  const remarks = remarksOn(gauge);
  return (
    <li style={{ '--color': color }}>
      <span>{name}</span>
      <span class="track">
        <meter aria-label={name} value={limit === undefined ? 0 : used} max={limit} />
        {pausedMs ? (
          <b>
            paused <span class="rest">{formatMs(pausedMs)}</span>
          </b>
        ) : null}
      </span>
      <span class="use">
        {formatUse(used, limit)}
        {windowMs !== undefined && ` in ${formatMs(windowMs)}`}
      </span>
      {remarks && <small>{remarks}</small>}
    </li>
  );
}

export function Limits({ gauges }: { gauges: readonly Gauge[] }) {
  return (
    <Panel title="Limits in use" area="gauges">
      <ul>
        {gauges.map((gauge) => (
          <Row key={gauge.name} gauge={gauge} />
        ))}
      </ul>
    </Panel>
  );
}
