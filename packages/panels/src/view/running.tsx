import type { RunningTask } from '@fyflow/core';
import { formatMs } from '../format.ts';
import { Panel } from './panel.tsx';
import { Table } from './table.tsx';

const COLUMNS = ['Task', 'Running for', 'Worker', 'Key', 'Attempt', 'Meta'];

function cellsOf({ id, fn, ageMs, isAbandoned, workerId, key = '', attempt, meta }: RunningTask): string[] {
  return [
    fn === undefined ? id : `${id} (${fn})`,
    `${formatMs(ageMs)}${isAbandoned ? ', abandoned' : ''}`,
    workerId,
    key,
    String(attempt),
    meta ? JSON.stringify(meta) : '',
  ];
}

export function Running({ running }: { running: readonly RunningTask[] }) {
  return (
    <Panel title="Oldest running tasks" area="running">
      <Table columns={COLUMNS} rows={running.map(cellsOf)} empty="No task is running." />
    </Panel>
  );
}
