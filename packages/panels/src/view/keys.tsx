import type { GroupState, KeyState } from '@fyflow/core';
import { formatCount, formatMs, formatUse } from '../format.ts';
import { Panel } from './panel.tsx';
import { Table } from './table.tsx';

const COLUMNS = ['Key', 'Group', 'Waiting', 'In use', 'Held by'];

function cellsOf(
  group: string,
  { key, queued, running, used = running, limit, pausedMs, holders }: KeyState,
): string[] {
  return [
    key,
    group,
    formatCount(queued),
    `${formatUse(used, limit)}${pausedMs ? `, paused ${formatMs(pausedMs)}` : ''}`,
    holders.map(({ id, ageMs }) => `${id} for ${formatMs(ageMs)}`).join(', '),
  ];
}

export function Keys({ groups }: { groups: readonly GroupState[] }) {
  const rows = groups
    .flatMap(({ id, keys = [] }) => keys.map((state) => ({ id, state, load: state.queued + state.running })))
    .sort((a, b) => b.load - a.load)
    .map(({ id, state }) => cellsOf(id, state));
  return (
    <Panel title="Busiest keys" area="keys">
      <Table columns={COLUMNS} rows={rows} empty="No key is in use." />
    </Panel>
  );
}
