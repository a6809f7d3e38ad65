import { flag, label, record } from '../../base/check.ts';
import { CancelledError } from '../../base/errors.ts';
import { inheritMeta } from '../../base/options/meta.ts';
import { type ChildOptions, checkCallSettings } from '../../base/options/task-options.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import { holderOf, laneOf } from '../../kernel/locations.ts';
import { type Target, targetOf } from '../../kernel/target.ts';
import { type FyflowTask, Sleep } from '../../kernel/task.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';
import type { TaskRun } from '../../kernel/task-run.ts';
import { Deadlocks } from './deadlocks.ts';
import { FamilyTarget } from './family-target.ts';
import { Offers } from './offers.ts';
import { Child, type Lent, Parent, type ParentEvents } from './parent.ts';

const NO_OPTIONS: ChildOptions = {};
const MOST_SPARE_TARGETS = 64;

/** Does `context.run` for one scheduler. */
export class ChildRunner implements ParentEvents {
  readonly #kernel: Kernel;
  readonly #deadlocks: Deadlocks;
  readonly #offers = new Map<TaskQueue, Offers>();
  /** By their home. A recursion would make one for each step. */
  readonly #spares = new Map<Target, FamilyTarget[]>();
  /** Shared work in a parent's target, which others may still want once its own child has left. */
  readonly #shared = new Map<Parent, Set<FyflowTask>>();
  /** Closed parents whose targets hold such work. */
  readonly #lingering = new Set<Parent>();
  /** Parents whose children are being cancelled. A loop, as a chain can be very long. */
  readonly #failed: Parent[] = [];

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
    this.#deadlocks = new Deadlocks(kernel);
    kernel.hooks.afterDispatch.push(() => {
      for (const parent of this.#lingering) this.#dropTargets(parent);
    });
  }

  run(run: TaskRun, workerType: string, payload: unknown, options: ChildOptions | undefined): Promise<unknown> {
    const kernel = this.#kernel;
    const { lend, ...own } = options == null ? NO_OPTIONS : (record('Task options', options) as ChildOptions);
    const settings = checkCallSettings(inheritMeta(own, run.meta));
    const queue = kernel.queueFor(workerType);
    const home = queue.targetFor(own.affinity == null ? undefined : label('affinity', own.affinity));
    const parent = run.isCurrent ? this.#parentOf(run) : undefined;
    if (!parent || !run.isCurrent)
      throw new CancelledError(`Task "${run.taskId}" called context.run after its attempt had ended`);
    const lent = parent.lentTo(flag('lend', lend ?? false));
    const target = this.#targetFor(parent, queue, home, lent);
    own.priority ??= run.task.priority;
    const child = new Child(parent, lent, own, settings, workerType, payload);
    const promise = child.onCompletePromise();
    const wasIdle = parent.children.size === 0;
    parent.children.add(child);
    try {
      kernel.submit(child, 'called', kernel.scopeBelow(run), target);
    } catch (error) {
      parent.children.delete(child);
      throw error;
    }
    if (child.hasEnded) return promise;
    kernel.hooks.spawning?.adopt(run.task.visible, child);
    if (settings.dedupeKey !== undefined && target !== home) this.#drawIn(child, queue);
    if (wasIdle) {
      this.#deadlocks.setWaiting(parent, true);
      this.onSlotBack(parent);
    }
    this.#deadlocks.checkNew(child);
    this.#deadlocks.noteChange();
    return promise;
  }

  onChildEnd({ parent }: Child): void {
    if (parent.children.size > 0) return;
    this.#deadlocks.setWaiting(parent, false);
    if (!parent.run.isCurrent) this.#dropTargets(parent);
  }

  onSlotBack(parent: Parent): void {
    this.#offers.get(parent.queue)?.noteLender(parent);
  }

  /** The children of a parent that has returned go on, as any promise does that nobody awaits. */
  onClose(parent: Parent, failure: { reason: unknown } | undefined): void {
    const failed = this.#failed;
    this.#deadlocks.setWaiting(parent, false);
    if (parent.children.size === 0) this.#dropTargets(parent);
    // A pool that has closed kept them for this parent's sake.
    else if (parent.queue.pool.isHalted) parent.queue.onHalt();
    if (!failure || parent.children.size === 0 || failed.push(parent) > 1) return;
    try {
      for (const { children } of failed) this.#kernel.cancel(children, failure.reason);
    } finally {
      failed.length = 0;
    }
  }

  #parentOf(run: TaskRun): Parent {
    if (run.children === undefined) {
      const target = targetOf(run.lane);
      const child = run.task.recipients.findLast((task) => task instanceof Child);
      const up = (target instanceof FamilyTarget && target.parent) || child?.parent;
      run.children = new Parent(run, up, child?.lent, this);
    }
    return run.children as Parent;
  }

  #targetFor(parent: Parent, queue: TaskQueue, home: Target, lent: Lent | undefined): Target {
    if (lent === undefined && parent.nearestIn(queue) === undefined) return home;
    const targets = parent.targets as FamilyTarget[];
    let target = targets.find((other) => other.home === home && other.lent === lent);
    if (target === undefined) {
      if (!this.#offers.has(queue)) this.#offers.set(queue, new Offers(queue));
      target = (lent === undefined && this.#spares.get(home)?.pop()) || new FamilyTarget(queue, home, lent);
      target.parent = parent;
      targets.push(target);
      queue.targets.add(target, false);
    }
    return target;
  }

  /** Work that a child has joined may be waiting for the very slot or group that its parent has. */
  #drawIn(child: Child, queue: TaskQueue): void {
    const { locations } = this.#kernel;
    const { parent, lent } = child;
    const work = holderOf(child)?.work as FyflowTask;
    const lane = laneOf(work);
    const shared = this.#shared.get(parent) ?? new Set();
    forgetEnded(shared);
    this.#shared.set(parent, shared.add(work));
    if (lane === undefined || work.visible === child) return;
    const from = targetOf(lane);
    const family = from instanceof FamilyTarget ? from : undefined;
    const target = this.#targetFor(parent, queue, family?.home ?? from, lent ?? family?.lent);
    const own = target.routes.find(work.workerGroups).find(work.visible);
    if (work.location instanceof Sleep) locations.sleep(work, own, work.location.end.time);
    else {
      lane.remove(work);
      locations.restore(work, own);
    }
    own.owner.onEmpty(own);
  }

  #dropTargets(parent: Parent): void {
    const shared = this.#shared.get(parent);
    if (shared) forgetEnded(shared);
    if (shared?.size) {
      this.#lingering.add(parent);
      return;
    }
    this.#shared.delete(parent);
    this.#lingering.delete(parent);
    for (const target of parent.targets.splice(0) as FamilyTarget[]) {
      target.queue.targets.delete(target);
      target.close();
      const spares = this.#spares.get(target.home) ?? [];
      if (target.lent === undefined && spares.length < MOST_SPARE_TARGETS) spares.push(target);
      this.#spares.set(target.home, spares);
    }
  }
}

/** From the oldest, up to the first that has not. */
function forgetEnded(tasks: Set<FyflowTask>): void {
  for (const task of tasks) {
    if (!task.hasEnded) return;
    tasks.delete(task);
  }
}

export function addChildren(kernel: Kernel): void {
  let runner: ChildRunner | undefined;
  kernel.hooks.runChild ??= (run, workerType, payload, options) => {
    runner ??= new ChildRunner(kernel);
    return runner.run(run, workerType, payload, options);
  };
}
