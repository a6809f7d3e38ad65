import type { FyflowTask } from 'fyflow-scheduler';
import { Watcher } from '../watch/watcher.ts';

/** For tasks of `run`, which do not pass through `add`. It walks all of them, so it suits a short queue only. */
export class CallWatcher extends Watcher {
  override waiting(): FyflowTask[] {
    return [...this.scheduler.tasks.values()].filter(({ state }) => state === 'pending').reverse();
  }
}
