import { Charts, ENDINGS, Limits, Stats, Timeline, Waiting } from '@fyflow/panels';
import type { ComponentChildren } from 'preact';
import type { Scene } from '../scene.ts';
import { describeTask } from '../watch/describe-task.ts';
import { Code } from './code.tsx';
import { TimelineTools } from './timeline-tools.tsx';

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
        <Stats stats={watcher.scheduler.stats} />
      </div>
      <section class="panel stage" aria-label="Scene">
        {children}
      </section>
      <Code code={code} />
      <Timeline source={watcher.lanes} legend={{ ...watcher.kinds, ...ENDINGS }} notice={watcher.lanes.notice}>
        <TimelineTools trace={watcher.trace} />
      </Timeline>
      <Waiting
        items={watcher.waiting()}
        describe={(task) => describeTask(watcher, task)}
        caption="the back of the queue"
        prompt="Pick a task to ask why it is not running."
      />
      <Limits gauges={scene.gauges()} />
      <Charts samples={watcher.history.samples} statistic="p95" />
    </main>
  );
}
