// What the compiler can tell of a call from the types of a scheduler's pools and groups.
import type { TaskOptions } from './task-options.ts';

type IsAny<T> = 0 extends 1 & T ? true : false;

/** What a function of a pool takes and gives. */
export interface Signature<Payload = any, Result = any> {
  /** Takes the payload. */
  payload: (payload: Payload) => void;
  /** The result. */
  result: Result;
}

/** The types of a pool. No such value exists. */
export interface PoolTypes<Payload, Result, Functions, GroupId> extends Signature<Payload, Result> {
  /** By the names that `fn` takes. */
  functions: Functions;
  /** The ids in its `groups`. */
  groups: GroupId;
}

export type PoolName<Pools> = keyof Pools & string;
export type GroupIdOf<Groups> = IsAny<Groups> extends true ? string : `${keyof Groups & (string | number)}`;
export type FunctionsOf<Pool> =
  IsAny<Pool> extends true ? any : Pool extends { types?: { functions: infer F } } ? F : never;

/** A literal has to be one of the known names. A value that is only known to be a string is left to the check at run time. */
export type OneOf<Given, Known> = string extends Given ? Given : Given extends Known | undefined ? Given : Known;

type DefaultOf<Pool> = Pool extends { types?: infer Types } ? Types : never;

type SignatureOf<Pool, Fn> =
  IsAny<Pool> extends true
    ? Signature
    : Fn extends string
      ? IsAny<FunctionsOf<Pool>> extends true
        ? string extends Fn
          ? DefaultOf<Pool>
          : Signature
        : string extends Fn
          ? DefaultOf<Pool> | FunctionsOf<Pool>[keyof FunctionsOf<Pool>]
          : Fn extends keyof FunctionsOf<Pool>
            ? FunctionsOf<Pool>[Fn]
            : Signature
      : DefaultOf<Pool>;

type Takes<Types> = Types extends Signature<infer Payload> ? Payload : never;
type Gives<Types> = Types extends { result: infer Result } ? Result : never;

/** What a pool's tasks take, with this `fn` or with none. */
export type PayloadOf<Pool, Fn = undefined> = Takes<SignatureOf<Pool, Fn>>;
/** What a pool's tasks give, with this `fn` or with none. */
export type ResultOf<Pool, Fn = undefined> = Gives<SignatureOf<Pool, Fn>>;

/** What `stream` yields for such a result. */
export type ValueOf<Result> =
  IsAny<Result> extends true
    ? any
    : Result extends AsyncIterable<infer Value> | ReadableStream<infer Value>
      ? Value
      : Result extends Iterable<infer Value>
        ? Awaited<Value>
        : never;

/** The options that name things, held to the names that exist. */
export interface Names<Pool, Groups, Fn, Id> {
  /** The export of a module to call. Default: its default export. */
  fn?: OneOf<Fn, PoolName<FunctionsOf<Pool>>>;
  /** Groups to hold as well as the pool's own. */
  workerGroups?: readonly OneOf<Id, GroupIdOf<Groups>>[];
  /** What the task draws from each group. Default 1. */
  cost?: string extends GroupIdOf<Groups> ? TaskOptions['cost'] : { readonly [Key in GroupIdOf<Groups>]?: number };
}

export type Typed<Options, Pool, Groups, Fn, Id> = Omit<Options, keyof Names<Pool, Groups, Fn, Id>> &
  Names<Pool, Groups, Fn, Id>;
