import {
  Charts,
  formatCount,
  formatMs,
  gaugesOf,
  Keys,
  Limits,
  Panel,
  Running,
  Stats,
  Table,
  Timeline,
  Waiting,
} from '@fyflow/panels';
import type { Snapshot, WorkerError } from '../snapshot.ts';
import { LEGEND } from './lanes.ts';
import type { Remote } from './remote.ts';

function Status({ remote: { snapshot, trouble } }: { remote: Remote }) {
  const time = snapshot && new Date(snapshot.inspection.time).toLocaleTimeString();
  if (trouble === undefined)
    return <p class="muted">{snapshot ? `Process ${snapshot.pid}, as of ${time}` : 'Connecting…'}</p>;
  return (
    <p class="bad" role="alert">
      <b>Lost the process.</b> {trouble} {time && `This is how it was at ${time}.`}
    </p>
  );
}

function Errors({ errors }: { errors: readonly WorkerError[] }) {
  const rows = errors.map(({ workerId, message, ageMs, count }) => [
    workerId,
    message,
    `${formatMs(ageMs)} ago`,
    formatCount(count),
  ]);
  return (
    <Panel title="Latest errors" area="errors">
      <Table columns={['Worker', 'Message', 'When', 'Errors in all']} rows={rows} empty="No worker has had an error." />
    </Panel>
  );
}

function Panels({ remote, snapshot: { inspection, errors } }: { remote: Remote; snapshot: Snapshot }) {
  return (
    <main class={remote.trouble === undefined ? '' : 'stale'}>
      <Timeline source={remote} legend={LEGEND} />
      <Waiting
        items={remote.backlogs.names}
        describe={(name) => remote.backlogs.describe(name)}
        caption="by pool and reason"
        prompt="Pick a queue to see what it waits for."
      />
      <Charts samples={remote.history.samples} statistic="mean" />
      <Limits gauges={inspection.groups.flatMap(gaugesOf)} />
      <Running running={inspection.running} />
      <Keys groups={inspection.groups} />
      <Errors errors={errors} />
    </main>
  );
}

export function App({ remote }: { remote: Remote }) {
  const { snapshot } = remote;
  return (
    <>
      <header class="masthead">
        <div>
          <h1>
            fyflow <span class="muted">inspector</span>
          </h1>
          <Status remote={remote} />
        </div>
        {snapshot && <Stats stats={snapshot.inspection.stats} />}
      </header>
      {snapshot && <Panels remote={remote} snapshot={snapshot} />}
    </>
  );
}
