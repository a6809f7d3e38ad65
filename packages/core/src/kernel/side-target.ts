import { Destination } from '../admission/destination.ts';
import type { Group } from '../admission/group.ts';
import type { Routes } from '../admission/routes.ts';
import type { Place } from '../workers/pool/place.ts';
import type { Target } from './target.ts';
import type { TaskQueue } from './task-queue.ts';

/** For a feature whose tasks wait apart from the rest of their pool's. It has to be among the queue's `targets` while it has any. */
export abstract class SideTarget implements Target {
  readonly queue: TaskQueue;
  readonly destination: Destination;
  readonly routes: Routes;

  /** `groupIds` are those that all its tasks hold. */
  constructor(queue: TaskQueue, groupIds: readonly string[], standIn?: (group: Group) => Group) {
    this.queue = queue;
    this.destination = new Destination(this, queue.destination);
    this.routes = queue.routesTo(this.destination, groupIds, standIn);
  }

  abstract get place(): Place | undefined;

  get isStopped(): boolean {
    return this.queue.isStopped;
  }

  get isGrowing(): boolean {
    return this.queue.isGrowing;
  }

  hasRoom(slots: number): boolean {
    return this.queue.placer.hasRoom(this, slots);
  }

  onDemand(): void {
    this.queue.targets.noteParked(this);
    this.queue.touch();
  }
}
