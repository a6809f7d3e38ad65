import type { Routes } from '../../admission/routes.ts';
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

  override get isAnonymous(): boolean {
    return false;
  }

  override deliver(): void {
    const { onEnd } = this;
    this.onEnd = undefined;
    super.deliver();
    onEnd?.(this);
  }
}

/** Makes the tasks of one `map`, in the order of its input. */
export class MapTasks {
  readonly #settings: MapSettings;
  readonly #workerType: string;
  readonly #routes: Routes;
  #count = 0;

  constructor(settings: MapSettings, workerType: string, routes: Routes) {
    this.#settings = settings;
    this.#workerType = workerType;
    this.#routes = routes;
  }

  /** The task has already failed if `each` throws, or gives bad options. */
  taskFor(payload: unknown): MapTask {
    const { each, own, task } = this.#settings;
    const index = this.#count++;
    try {
      const options = each?.(payload, index);
      if (!options) return new MapTask(own, task, this.#workerType, payload, index);
      const { id, limitKey = own.limitKey, priority = own.priority, affinity = own.affinity } = options;
      const settings = checkCallSettings(options, task);
      return new MapTask({ id, limitKey, priority, affinity }, settings, this.#workerType, payload, index);
    } catch (error) {
      return this.refused(payload, index, error);
    }
  }

  /** Stands, already failed, for an item that the scheduler would not take. */
  refused(payload: unknown, index: number, error: unknown): MapTask {
    const refused = new MapTask({}, this.#settings.task, this.#workerType, payload, index);
    refused.state = 'user_action';
    refused.noteFailure(error);
    return refused;
  }

  /** Empty for a task that will be refused, which is when the error is reported. */
  laneIdOf(task: MapTask): string {
    // No id is made up, as that would have the task listed.
    const source = { limitKey: task.limitKey, ensureId: () => task };
    try {
      const { groups } = this.#routes.find(task.workerGroups).route;
      return JSON.stringify([task.affinity, groups.map((group) => (group.whole ? group.id : [group.keysOf(source)]))]);
    } catch {
      return '';
    }
  }
}
