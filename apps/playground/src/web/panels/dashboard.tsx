import { Charts, formatCount, Panel } from '@fyflow/panels';
import type { ComponentChildren } from 'preact';
import type { Scene } from '../scene.ts';
import { Code } from './code.tsx';
import { Timeline } from './timeline.tsx';
import { Waiting } from './waiting.tsx';

interface DashboardProps {
  scene: Scene;
  title: string;
  lead: string;
  code: string;
  children: ComponentChildren;
}

/** A scene's own stage, among the panels that every scene has. */
export function Dashboard({ scene, title, lead, code, children }: DashboardProps) {
  const { watcher } = scene;
  return (
    <main>
      <div class="intro">
        <div>
          <h2>{title}</h2>
          <p>{lead}</p>
        </div>
        <dl class="counters">
          {Object.entries(watcher.scheduler.stats).map(([name, count]) => (
            <div key={name}>
              <dt>{name === 'failed' ? 'failed or cancelled' : name}</dt>
              <dd data-testid={name}>{formatCount(count)}</dd>
            </div>
          ))}
        </dl>
      </div>
      <section class="panel stage" aria-label="Scene">
        {children}
      </section>
      <Code code={code} />
      <Timeline watcher={watcher} />
      <Waiting watcher={watcher} />
      <Panel title="Limits in use" area="gauges">
        <ul>
          {scene.gauges().map(({ name, used, limit, color }) => (
            <li key={name} style={{ '--color': color }}>
              <span>{name}</span>
              <meter aria-label={name} value={used} max={limit} />
              <span>{`${used} / ${limit}`}</span>
            </li>
          ))}
        </ul>
      </Panel>
      <Charts samples={watcher.history.samples} />
    </main>
  );
}
