import { checkOptions, label } from '../../base/check.ts';
import { ShutdownError } from '../../base/errors.ts';
import { checkCallSettings } from '../../base/options/task-options.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import { SideTarget } from '../../kernel/side-target.ts';
import { FyflowTask } from '../../kernel/task.ts';
import type { QueueWatcher, TaskQueue } from '../../kernel/task-queue.ts';
import type { Place } from '../../workers/pool/place.ts';

const FIRST = { priority: Infinity };

/** The broadcasts for one place. They are about the worker, so they hold no group, and a pause does not stop them. */
class Recipient extends SideTarget {
  readonly isControl = true;
  readonly place: Place;
  readonly tasks = new Set<FyflowTask>();

  constructor(queue: TaskQueue, place: Place) {
    super(queue, []);
    this.place = place;
    queue.targets.add(this, true);
  }

  override get isStopped(): boolean {
    return this.queue.pool.isHalted;
  }
}

/** Runs one task on each live worker of a pool. */
export class Broadcaster implements QueueWatcher {
  readonly #kernel: Kernel;
  readonly #queue: TaskQueue;
  readonly #recipients = new Map<Place, Recipient>();

  constructor(kernel: Kernel, queue: TaskQueue) {
    this.#kernel = kernel;
    this.#queue = queue;
    queue.watchers.push(this);
  }

  send(payload: unknown, options: unknown): Promise<unknown[]> {
    const { pool } = this.#queue;
    const settings = checkCallSettings(checkOptions('broadcast', options, { fn: label }));
    if (pool.isClosed) throw pool.haltError();
    // One that is being replaced passes it on to its successor.
    const isLive = (place: Place): boolean =>
      place.isRebuildAwaited || ['starting', 'ready'].includes(pool.workerAt(place)?.phase as string);
    return Promise.all(
      pool.places.filter(isLive).map(async (place) => {
        const recipient = this.#recipients.get(place) ?? new Recipient(this.#queue, place);
        const task = new FyflowTask(FIRST, settings, pool.name, payload);
        this.#recipients.set(place, recipient);
        this.#kernel.submit(task, 'called', this.#kernel.callerScope(), recipient);
        recipient.tasks.add(task);
        return task.onCompletePromise().finally(() => recipient.tasks.delete(task));
      }),
    );
  }

  afterTending(): void {
    for (const [place, { tasks }] of this.#recipients) {
      if (!place.isOutOfService) continue;
      for (const task of tasks) this.#kernel.fail(task, new ShutdownError(`Worker ${place.id} is out of service`));
    }
  }
}
