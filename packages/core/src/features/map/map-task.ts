import { checkCallSettings, type OwnOptions, type TaskSettings } from '../../base/options/task-options.ts';
import { FyflowTask } from '../../kernel/task.ts';
import type { MapSettings } from './map-options.ts';

/** The task of one item of a `map`. Its outcome goes to its stream. */
export class MapTask extends FyflowTask {
  readonly index: number;
  /** Its place among the stream's `Items`. */
  ticket = 0;
  /** Set while the stream wants the outcome. */
  onEnd: ((task: MapTask) => void) | undefined;

  constructor(own: OwnOptions, settings: TaskSettings, workerType: string, payload: unknown, index: number) {
    super(own, settings, workerType, payload);
    this.index = index;
  }

  /** The stream's reader hears of a failure. */
  override get handleRejection(): boolean {
    return true;
  }

  override deliver(): void {
    const { onEnd } = this;
    this.onEnd = undefined;
    super.deliver();
    onEnd?.(this);
  }
}

/** Runs `each`, and so may throw. */
export function taskFor(
  { each, own, task }: MapSettings,
  workerType: string,
  payload: unknown,
  index: number,
): MapTask {
  const options = each?.(payload, index);
  if (!options) return new MapTask(own, task, workerType, payload, index);
  const { id, limitKey = own.limitKey, priority = own.priority } = options;
  return new MapTask({ id, limitKey, priority }, checkCallSettings(options, task), workerType, payload, index);
}

/** Stands, already failed, for an item that the scheduler would not take. */
export function refusedTask(
  { task }: MapSettings,
  workerType: string,
  payload: unknown,
  index: number,
  error: unknown,
): MapTask {
  const refused = new MapTask({}, task, workerType, payload, index);
  refused.state = 'user_action';
  refused.noteFailure(error);
  return refused;
}
