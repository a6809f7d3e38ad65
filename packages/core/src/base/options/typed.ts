// What the compiler can tell of a call from the types of a scheduler's pools and groups.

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
  /** The ids in its `groups`. Those that are only known to be strings suit any scheduler. */
  groups: string extends GroupId ? any : GroupId;
}

// An error prints an alias in place of the names that it stands for. So signatures spell out `keyof Pools & string`,
// and write `GroupIdOf<Groups> & string`, which drops the alias.
export type GroupIdOf<Groups> = (keyof Groups & string) | `${keyof Groups & number}`;

/** A value that is only known to be a string, and so is left to the check at run time. Never a literal. */
export type Unchecked<Given> = string extends Given ? Given : never;

/** As `Known | Unchecked<Given>`, but the compiler infers `Given` from a known name too. */
export type OneOf<Given, Known> = string extends Given ? Given : Given extends Known | undefined ? Given : Known;

export type FunctionsOf<Pool> =
  IsAny<Pool> extends true ? any : Pool extends { types?: { functions: infer F } } ? F : never;

type DefaultOf<Pool> = IsAny<Pool> extends true ? Signature : Pool extends { types?: infer Types } ? Types : never;
type Named<Functions, Fn> =
  IsAny<Functions> extends true ? Signature : Fn extends keyof Functions ? Functions[Fn] : Signature;
type Every<Functions> = IsAny<Functions> extends true ? never : Functions[keyof Functions];

type Takes<Types> = Types extends Signature<infer Payload> ? Payload : never;
type Gives<Types> = Types extends { result: infer Result } ? Result : never;

// These two decide on `Fn` first, so that they resolve in code that is generic over its pools.

/** What a pool's tasks take with this `fn`. Default: what they take with none. */
export type PayloadOf<Pool, Fn = undefined> = Fn extends string
  ? string extends Fn
    ? Takes<DefaultOf<Pool>> | Takes<Every<FunctionsOf<Pool>>>
    : Takes<Named<FunctionsOf<Pool>, Fn>>
  : Takes<DefaultOf<Pool>>;

/** What a pool's tasks give with this `fn`, or for `undefined` with none. Default: what any of them may give. */
export type ResultOf<Pool, Fn = string> = Fn extends string
  ? string extends Fn
    ? Gives<DefaultOf<Pool>> | Gives<Every<FunctionsOf<Pool>>>
    : Gives<Named<FunctionsOf<Pool>, Fn>>
  : Gives<DefaultOf<Pool>>;

/** What `stream` yields for such a result. */
export type ValueOf<Result> =
  IsAny<Result> extends true
    ? any
    : Result extends AsyncIterable<infer Value> | ReadableStream<infer Value>
      ? Value
      : Result extends Iterable<infer Value>
        ? Awaited<Value>
        : never;

type CostByGroup<Id extends string> = { readonly [Key in Id]?: number };

/** The options that name things, held to the names that exist. */
export interface Names<Pool, Groups, Fn, Id> {
  /** The export of a module to call. Default: its default export. */
  fn?: OneOf<Fn, keyof FunctionsOf<Pool> & string>;
  /** Groups to hold as well as the pool's own. */
  workerGroups?: readonly ((GroupIdOf<Groups> & string) | Unchecked<Id>)[];
  /** What the task draws from each group. Default 1. */
  cost?: string extends keyof Groups ? Readonly<Record<string, number>> : CostByGroup<GroupIdOf<Groups> & string>;
}

export type Typed<Options, Pool, Groups, Fn, Id> = Omit<Options, keyof Names<Pool, Groups, Fn, Id>> &
  Names<Pool, Groups, Fn, Id>;
