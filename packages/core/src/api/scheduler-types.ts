// The types of a scheduler's calls, from those of its pools and groups.
import type { TaskOptions } from '../base/options/task-options.ts';
import type { FunctionsOf, PayloadOf, ResultOf, Typed } from '../base/options/typed.ts';
import type { MapOptions } from '../features/map/map-options.ts';
import type { FyflowTask } from '../kernel/task.ts';

/** What `map` reads. */
export type Source<Payload> = Iterable<Payload | PromiseLike<Payload>> | AsyncIterable<Payload>;

export type TypedMapOptions<Pool, Groups, Fn, Id> = Typed<Omit<MapOptions, 'each'>, Pool, Groups, Fn, Id> & {
  /** Options for one item's task, laid over the shared ones. */
  each?: (payload: PayloadOf<Pool, Fn>, index: number) => Typed<TaskOptions, Pool, Groups, string, Id> | undefined;
};

/** A task of any of these pools. Checking `workerType` narrows its payload and result. */
export type TaskOf<Pools> = 0 extends 1 & Pools
  ? FyflowTask
  : {
      [N in keyof Pools & string]: FyflowTask<PayloadOf<Pools[N], string>, ResultOf<Pools[N]>> & {
        /** The name of the pool. */
        workerType: N;
      };
    }[keyof Pools & string];

/** Holds the `groups` of a pool to the ids that the scheduler has. */
export interface UsesGroups<Id> {
  /** Only a type. */
  readonly types?: {
    /** The ids in the pool's `groups`. */
    groups: Id | undefined;
  };
}

type Method<Pool, Groups, Fn> = <Id extends string = string>(
  ...args: undefined extends PayloadOf<Pool, Fn>
    ? [payload?: PayloadOf<Pool, Fn>, options?: Omit<Typed<TaskOptions, Pool, Groups, Fn, Id>, 'fn'>]
    : [payload: PayloadOf<Pool, Fn>, options?: Omit<Typed<TaskOptions, Pool, Groups, Fn, Id>, 'fn'>]
) => Promise<ResultOf<Pool, Fn>>;

// The names come first, so that an error shows them however much of the rest it cuts off.
type Methods<Name extends string, Pool, Groups> = { readonly [Fn in Name]: Method<Pool, Groups, Fn> };

/** The functions of a pool, as methods that each run a task. */
export type PoolProxy<Pool, Groups = any> = 0 extends 1 & FunctionsOf<Pool>
  ? any
  : Methods<keyof FunctionsOf<Pool> & string, Pool, Groups>;
