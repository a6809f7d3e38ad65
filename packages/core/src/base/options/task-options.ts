import {
  amounts,
  type Checks,
  checkNumber,
  checkThat,
  delay,
  flag,
  label,
  labels,
  record,
  timeLimit,
  unknownName,
} from '../check.ts';
import { checkMeta, type Meta } from './meta.ts';
import { checkRetryPolicy, type RetryPolicy } from './retry-policy.ts';
import { transferList } from './transfer.ts';

/** The options of `run`, `map` and every task. */
export interface TaskOptions {
  /** Its name in events, `cancel` and `explain`. */
  id?: string;
  /** The export of a module to call. Default: its default export. */
  fn?: string;
  /** Tasks with equal keys run on the same worker. */
  affinity?: string | number;
  /** Groups to hold as well as the pool's own. */
  workerGroups?: readonly string[];
  /** The key for keyed groups that have no `keyFrom`. */
  limitKey?: string;
  /** What the task draws from each group. Default 1. */
  cost?: Readonly<Record<string, number>>;
  /** Higher starts first. Default 0. */
  priority?: number;
  /** How failures are retried. Default: the pool's. */
  retryPolicy?: RetryPolicy;
  /** Cancels the task when it aborts. */
  signal?: AbortSignal;
  /** For each attempt, from its real start. */
  timeoutMs?: number;
  /** The longest wait for the first start, after any `delayMs`. */
  queueTimeoutMs?: number;
  /** Joins the queue only after this long. Default 0. */
  delayMs?: number;
  /** While a task with this key is unfinished in the pool, a second one shares its outcome. */
  dedupeKey?: string;
  /** Small plain data that comes back in events, `inspect()` and `context.meta`. Children inherit it. */
  meta?: Meta;
  /** Buffers in the payload to move to the thread, not copy. */
  transfer?: readonly object[];
}

/** The options of `context.run`. */
export interface ChildOptions extends TaskOptions {
  /** Lets the child, and its own children, use the groups that the parent holds. */
  lend?: boolean;
}

/** What `new FyflowTask` takes. */
export interface FyflowTaskConfig<Payload = any> extends TaskOptions {
  /** The name of the pool. */
  workerType: string;
  /** What the worker is given. */
  payload?: Payload;
  /** A failure resolves to `null`. */
  optional?: boolean;
  /** With `false`, a failure that nobody awaits is an unhandled rejection. */
  handleRejection?: boolean;
}

/** What `context.spawnTask` takes. */
export interface SpawnTaskConfig<Payload = any> extends Omit<FyflowTaskConfig<Payload>, 'signal'> {}

/** The options that many tasks can share, checked. Always of one shape. */
export interface TaskSettings {
  readonly fn: string | undefined;
  readonly optional: boolean;
  readonly handleRejection: boolean;
  readonly workerGroups: readonly string[];
  readonly cost: Readonly<Record<string, number>> | undefined;
  readonly retryPolicy: RetryPolicy | undefined;
  readonly signal: AbortSignal | undefined;
  readonly timeoutMs: number | undefined;
  readonly queueTimeoutMs: number | undefined;
  readonly delayMs: number;
  readonly dedupeKey: string | undefined;
  readonly meta: Meta | undefined;
  readonly transfer: readonly object[] | undefined;
  /** What an inline worker calls in place of its `run`. No option sets it. */
  readonly call: ((payload: never, context: never) => unknown) | undefined;
}

export const DEFAULT_SETTINGS: TaskSettings = {
  fn: undefined,
  optional: false,
  handleRejection: true,
  workerGroups: Object.freeze([]),
  cost: undefined,
  retryPolicy: undefined,
  signal: undefined,
  timeoutMs: undefined,
  queueTimeoutMs: undefined,
  delayMs: 0,
  dedupeKey: undefined,
  meta: undefined,
  transfer: undefined,
  call: undefined,
};

export const checkSignal = checkThat<AbortSignal>(
  'an AbortSignal',
  (value) => typeof (value as AbortSignal).aborted === 'boolean',
);

const CHECKS: Checks<Omit<TaskSettings, 'call'>> = {
  fn: label,
  optional: flag,
  handleRejection: flag,
  workerGroups: labels,
  cost: amounts,
  retryPolicy: checkRetryPolicy,
  signal: checkSignal,
  timeoutMs: timeLimit,
  queueTimeoutMs: timeLimit,
  delayMs: delay,
  dedupeKey: label,
  meta: checkMeta,
  transfer: transferList,
};

/** The settings that only name a function. Tasks share them, as they do the defaults. */
const byFunction = new Map<string | undefined, TaskSettings>([[undefined, DEFAULT_SETTINGS]]);
const MOST_SHARED = 256;

function plainSettings(fn: string): TaskSettings {
  let settings = byFunction.get(fn);
  if (settings === undefined) {
    settings = { ...DEFAULT_SETTINGS, fn };
    if (byFunction.size < MOST_SHARED) byFunction.set(fn, settings);
  }
  return settings;
}

export function arePlain(settings: TaskSettings): boolean {
  return settings === DEFAULT_SETTINGS || byFunction.get(settings.fn) === settings;
}

export const checkPriority = checkNumber('a number', (n) => !Number.isNaN(n));

/** The options that a task keeps itself. */
export type OwnOptions = Pick<TaskOptions, 'id' | 'limitKey' | 'priority' | 'affinity'>;

/** Lays options over `base`, which is returned as it is if they add nothing. The task itself keeps those that often differ. */
export function checkSettings(options: object, base: TaskSettings = DEFAULT_SETTINGS): TaskSettings {
  let shared = base;
  let settings: Record<string, unknown> | undefined;
  for (const name in options) {
    if (name === 'id' || name === 'workerType' || name === 'payload' || name === 'limitKey' || name === 'priority')
      continue;
    if (name === 'affinity') continue;
    if (!Object.hasOwn(CHECKS, name))
      throw unknownName('task option', name, ['id', 'limitKey', 'priority', 'affinity', ...Object.keys(CHECKS)]);
    const value = options[name as never];
    if (value == null) continue;
    if (name === 'fn' && settings === undefined && shared === DEFAULT_SETTINGS)
      shared = plainSettings(label(name, value));
    else {
      settings ??= { ...shared };
      settings[name] = CHECKS[name as keyof typeof CHECKS](name, value);
    }
  }
  return (settings as TaskSettings | undefined) ?? shared;
}

/** As `checkSettings`, for `run` and `map`: their results are typed, so none may turn into `null`. */
export function checkCallSettings(options: unknown, base?: TaskSettings): TaskSettings {
  const settings = checkSettings(record('Task options', options), base);
  if (settings.optional) throw new TypeError('run() and map() take no optional: catch the error, or use settled: true');
  return settings;
}
