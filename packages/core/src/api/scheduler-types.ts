// The types of a scheduler's calls, from those of its pools and groups.
import type { TaskOptions } from '../base/options/task-options.ts';
import type { FunctionsOf, GroupIdOf, OneOf, PayloadOf, PoolName, ResultOf, Typed } from '../base/options/typed.ts';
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
      [N in PoolName<Pools>]: FyflowTask<PayloadOf<Pools[N], string>, ResultOf<Pools[N], string>> & { workerType: N };
    }[PoolName<Pools>];

/** Holds the `groups` of each pool to the ids that the scheduler has. */
export type WithGroups<Pools, Groups> = {
  [N in keyof Pools]: Pools[N] extends { types?: { groups: infer Id } }
    ? { types?: { groups: OneOf<Id, GroupIdOf<Groups>> } }
    : unknown;
};

type Method<Pool, Groups, Fn> = <Id extends string = string>(
  ...args: undefined extends PayloadOf<Pool, Fn>
    ? [payload?: PayloadOf<Pool, Fn>, options?: Omit<Typed<TaskOptions, Pool, Groups, Fn, Id>, 'fn'>]
    : [payload: PayloadOf<Pool, Fn>, options?: Omit<Typed<TaskOptions, Pool, Groups, Fn, Id>, 'fn'>]
) => Promise<ResultOf<Pool, Fn>>;

/** The functions of a pool, as methods that each run a task. */
export type PoolProxy<Pool, Groups = any> = 0 extends 1 & FunctionsOf<Pool>
  ? any
  : { readonly [Fn in keyof FunctionsOf<Pool>]: Method<Pool, Groups, Fn> };
