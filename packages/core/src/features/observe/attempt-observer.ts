import type { FyflowTask } from '../../kernel/task.ts';

/** Calls `work` in some context, and returns what that does. */
export type Enter = <Result>(work: () => Result) => Result;

/** An attempt that is about to begin. */
export interface AttemptStart {
  /** Its task. */
  task: FyflowTask;
  /** The function of a module that it calls. */
  fn: string | undefined;
  /** 1 on a first run. */
  attempt: number;
  /** The worker that runs it. */
  workerId: string;
  /** From joining the queue until now. */
  waitMs: number;
  /** The group that last held its lane back while it waited, and the key in that. With none, it waited for a slot or not at all. */
  waitedFor:
    | {
        /** The group's id. */
        group: string;
        /** The key, if the group is keyed. */
        key?: string;
      }
    | undefined;
}

/** What an observer keeps of one attempt. */
export interface ObservedAttempt {
  /** Puts the attempt's code, and its children, in a context. A propagator takes that to a thread. */
  enter?: Enter;
  /** Called once. An attempt is `interrupted` by a cancel, or by the loss of its worker. */
  end(outcome: 'done' | 'failed' | 'interrupted', error: unknown): void;
}

/** Follows every attempt of a scheduler, as a tracer does. */
export interface AttemptObserver {
  /** Called as a task is submitted, for a context that the runtime does not carry by itself. */
  capture?(): Enter;
  /** Called in the context of the task's submitter. */
  onAttempt(start: AttemptStart): ObservedAttempt;
}
