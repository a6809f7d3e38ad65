import { type Connect, checkConfig, type ThreadRuntime, ThreadWrapper } from '@fyflow/core/host';
import { refuse } from '@fyflow/core/support';
import { type FactoryOptions, NODE_CHECKS, type NodeThreadOptions, startOptions } from './options.ts';
import { ProcessConnection } from './process/connection.ts';
import { serialize } from './process/values.ts';
import { IS_NODE } from './runtime.ts';
import { warnIfHeapLimitIsOverridden } from './thread/heap-flag.ts';
import { adoptThread, startThread } from './thread/start.ts';

type Options = NodeThreadOptions & FactoryOptions;

/** Refuses at the call what could never work, and chooses how the pool's workers start. */
export const launcher: ThreadRuntime<Options>['launcher'] = (source, settings) => {
  const isUrl = typeof source === 'string';
  const connect = isUrl ? connectToUrl(settings) : connectToFactory(source, settings);
  checkConfig(settings.config, settings.isolation === 'process' ? serialize : structuredClone);
  return (spec, events) => new ThreadWrapper(connect, isUrl ? source : undefined, spec, events);
};

function connectToUrl(options: Options): Connect {
  if ('exposeTimeoutMs' in options) throw new TypeError('exposeTimeoutMs is an option of fromWorker');
  if (options.isolation !== 'process') {
    if (IS_NODE) warnIfHeapLimitIsOverridden(options.resourceLimits);
    return (spec, events) => startThread(startOptions(options, spec), spec.isModule ? spec.config : undefined, events);
  }
  if (!IS_NODE) throw new TypeError("isolation: 'process' needs Node. Deno and Bun have isolation: 'thread'");
  if (options.resourceLimits?.codeRangeSizeMb !== undefined) {
    throw new TypeError("resourceLimits.codeRangeSizeMb is a limit of threads, and this pool has isolation: 'process'");
  }
  // V8 would believe in more stack than the system gives a process, and crash where it should throw.
  const { stackSizeMb = 0 } = options.resourceLimits ?? {};
  if (stackSizeMb > 7) refuse('resourceLimits.stackSizeMb', stackSizeMb, "at most 7 with isolation: 'process'");
  return (spec, events) => new ProcessConnection(startOptions(options, spec), events);
}

function connectToFactory(create: () => unknown, options: Options): Connect {
  const name = Object.keys(NODE_CHECKS).find((option) => option in options);
  if (name === undefined) return (_spec, events) => adoptThread(create(), events, options.exposeTimeoutMs);
  const advice = name === 'isolation' ? 'Give WorkerManager the URL of the worker' : 'Pass it to new Worker()';
  throw new TypeError(`${name} is not an option of fromWorker, whose factory makes the thread. ${advice}`);
}
