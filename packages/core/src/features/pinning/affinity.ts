import { SideTarget } from '../../kernel/side-target.ts';
import type { Target } from '../../kernel/target.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';
import type { Place } from '../../workers/pool/place.ts';

/** The first keys take turns, as a hash would spread a few unevenly. Later ones are hashed, so that memory is bounded. */
const MOST_REMEMBERED = 1024;

/** The tasks for one place. While that is out of service, the next one serves them. */
class Pin extends SideTarget {
  readonly #index: number;

  constructor(queue: TaskQueue, index: number) {
    super(queue, queue.pool.settings.groups);
    this.#index = index;
    queue.targets.add(this, true);
  }

  get place(): Place {
    const { pool } = this.queue;
    const { maxThreads } = pool.settings;
    let place = pool.placeAt(this.#index);
    for (let step = 1; place.isOutOfService && step <= maxThreads; step++)
      place = pool.placeAt((this.#index + step) % maxThreads);
    return place;
  }
}

/** Sends the tasks of one pool that have equal keys to the same place. */
export function addAffinity(queue: TaskQueue): void {
  const { maxThreads } = queue.pool.settings;
  const pins: Pin[] = [];
  const byKey = new Map<string, Pin>();
  const pinAt = (index: number): Pin => (pins[index] ??= new Pin(queue, index));

  queue.pinFor = (key): Target => {
    const known = byKey.get(key);
    if (known !== undefined) return known;
    if (maxThreads === Infinity) throw new TypeError('affinity needs a pool with a finite maxThreads');
    if (byKey.size === MOST_REMEMBERED) return pinAt(hashOf(key) % maxThreads);
    const pin = pinAt(byKey.size % maxThreads);
    byKey.set(key, pin);
    return pin;
  };
}

/** FNV-1a, and one more round of mixing, since its low bits alone are weak. */
function hashOf(key: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) >>> 0;
}
