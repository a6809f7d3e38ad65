import type { AsyncScope } from '../async-scope.ts';
import { Deadlines } from './deadlines.ts';

/** The deadlines of one scheduler. */
export class Timers {
  /** For what a task is waiting on. These keep the process alive. */
  readonly foreground: Deadlines;
  /** For what only matters while something else keeps it alive. */
  readonly background: Deadlines;

  constructor(scope: AsyncScope) {
    this.foreground = new Deadlines(scope, true);
    this.background = new Deadlines(scope, false);
  }
}
