// The types that a pool gets from its worker.
import type { Signature } from '../base/options/typed.ts';
import type { TaskWorkerContext } from '../workers/script/context.ts';

/** A value as structured clone delivers it: a `Buffer` arrives as a `Uint8Array`. */
export type Cloned<T> = 0 extends 1 & T
  ? T
  : T extends Uint8Array & { readUInt8: unknown }
    ? Uint8Array
    : T extends Map<infer Key, infer Value>
      ? Map<Cloned<Key>, Cloned<Value>>
      : T extends Set<infer Item>
        ? Set<Cloned<Item>>
        : T extends Date | RegExp | Error | ArrayBufferLike | ArrayBufferView | Blob | AnyFunction | Primitive
          ? T
          : T extends ReadableStream<infer Chunk>
            ? ReadableStream<Cloned<Chunk>>
            : T extends AsyncIterable<infer Value> | Generator<infer Value>
              ? AsyncIterable<Cloned<Value>>
              : T extends object
                ? { [Key in keyof T]: Cloned<T[Key]> }
                : T;

/** What an inline pool calls for each task. */
export type TaskFunction<Payload, Result> = (
  payload: Payload,
  context: TaskWorkerContext,
) => Result | PromiseLike<Result>;

type Primitive = string | number | bigint | boolean;
type AnyFunction = (...args: never) => unknown;

/** What one task of a batch gives or gets. */
export type Each<List> = 0 extends 1 & List ? any : List extends ArrayLike<infer Item> ? Item : never;
export type EachResult<List> = 0 extends 1 & Each<List> ? any : Exclude<Each<List>, Error>;

/** The functions of a pool that has only its `run`. */
export type NoFunctions = Record<never, never>;

/** Whether a pool's functions take batches, and whether their results are cloned. */
export type Mode = 'thread' | 'inline' | 'thread batch' | 'inline batch';

type Taken<Payload, M extends Mode> = M extends `${string} batch` ? Each<Payload> : Payload;
type Given<Result, M extends Mode> = M extends 'thread'
  ? Cloned<Result>
  : M extends 'inline'
    ? Result
    : M extends 'thread batch'
      ? Cloned<EachResult<Result>>
      : EachResult<Result>;

type SignatureOf<Fn, M extends Mode> = Fn extends (...args: infer Args) => infer Result
  ? Signature<Taken<Args[0], M>, Given<Awaited<Result>, M>>
  : never;

/** CommonJS may export a function itself, and its exports arrive as the members of a default export. */
type Flat<Module> = Module extends AnyFunction
  ? Module & Record<'default', Module>
  : Module extends { default: infer Default extends object }
    ? Omit<Module, 'default'> & Flat<Awaited<Default>>
    : Module;

export type ExportsOf<Module, M extends Mode> = 0 extends 1 & Module
  ? any
  : {
      [Name in keyof Flat<Module> as Name extends 'setup' | 'teardown'
        ? never
        : Awaited<Flat<Module>[Name]> extends AnyFunction
          ? Name
          : never]: SignatureOf<Awaited<Flat<Module>[Name]>, M>;
    };

/** The payload of a module with no default export, which no value is. */
export interface NeedsFn<Names> {
  /** The names that `fn` takes. */
  'The module has no default export, so give one of these as fn': Names;
}

export type DefaultOf<Module, M extends Mode> = 0 extends 1 & Module
  ? Signature
  : ExportsOf<Module, M> extends { default: infer Default extends Signature<never> }
    ? Default
    : Signature<NeedsFn<keyof ExportsOf<Module, M>>, never>;
