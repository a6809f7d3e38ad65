import { type Checks, checkOptions, flag, label, record, size, syncCallback, unknownName } from '../../base/check.ts';
import {
  checkCallSettings,
  checkPriority,
  DEFAULT_SETTINGS,
  type OwnOptions,
  type TaskOptions,
  type TaskSettings,
} from '../../base/options/task-options.ts';

interface StreamOptions<Payload> {
  /** Whether results come in the order of the input. Default true. */
  ordered?: boolean;
  /** Yields failures too, instead of throwing the first. */
  settled?: boolean;
  /** How many items may be pulled and not yet yielded. Default: as many as keep the pool busy. */
  lookahead?: number;
  /** Options for one item's task, laid over the shared ones. */
  each?: (payload: Payload, index: number) => TaskOptions | undefined;
}

/** The options of `map`. Task options among them apply to every item. */
export interface MapOptions<Payload = any> extends StreamOptions<Payload>, Omit<TaskOptions, 'id'> {}

/** The outcome of one item of a `map` with `settled: true`. */
export type Settled<Payload = any, Result = any> = {
  /** The item. */
  payload: Payload;
  /** Its position in the input, from 0. */
  index: number;
} & (
  | {
      /** The task succeeded. */
      status: 'fulfilled';
      /** Its result. */
      value: Result;
    }
  | {
      /** The task failed, or was refused. */
      status: 'rejected';
      /** What it failed with. */
      reason: unknown;
    }
);

export interface MapSettings
  extends Required<Omit<StreamOptions<unknown>, 'each' | 'lookahead'>>,
    Pick<StreamOptions<unknown>, 'each' | 'lookahead'> {
  /** Watched once by the stream, and so not among the settings of its tasks. */
  signal: AbortSignal | undefined;
  own: OwnOptions;
  task: TaskSettings;
}

const CHECKS: Checks<StreamOptions<unknown>> = { ordered: flag, settled: flag, lookahead: size, each: syncCallback };

const NAMES = [
  ...Object.keys(CHECKS),
  'limitKey',
  'priority',
  'affinity',
  ...Object.keys(DEFAULT_SETTINGS).filter((name) => name !== 'optional' && name !== 'call'),
];

export function checkMapOptions(options: unknown, call: TaskSettings['call']): MapSettings {
  const { ordered, settled, lookahead, each, ...taskOptions } = record('map options', options ?? {});
  if (taskOptions.id != null)
    throw new TypeError('map() takes no id for all its tasks: give each its own through each');
  if (taskOptions.dedupeKey != null)
    throw new TypeError(
      'map() takes no dedupeKey for all its tasks, or all would get the first result: give each its own through each',
    );
  for (const name in taskOptions)
    if (!NAMES.includes(name) && name !== 'optional' && name !== 'id') throw unknownName('map option', name, NAMES);
  const task = checkCallSettings(taskOptions);
  return {
    ordered: true,
    settled: false,
    ...checkOptions('map', { ordered, settled, lookahead, each }, CHECKS),
    signal: task.signal,
    own: {
      limitKey: taskOptions.limitKey as string | undefined,
      affinity: taskOptions.affinity == null ? undefined : label('affinity', taskOptions.affinity),
      priority: checkPriority('priority', taskOptions.priority ?? 0),
    },
    task: task.signal || call ? { ...task, signal: undefined, call } : task,
  };
}
