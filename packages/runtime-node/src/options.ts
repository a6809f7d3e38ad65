import type { Grants } from '@fyflow/core';
import type { WorkerSpec } from '@fyflow/core/host';
import {
  amount,
  type Checks,
  checkOptions,
  labels,
  oneOf,
  record,
  syncCallback,
  timeLimit,
} from '@fyflow/core/support';

type Environment = Record<string, string | undefined>;

export interface ResourceLimits {
  /** The most heap for new objects, in MB. */
  maxYoungGenerationSizeMb?: number;
  /** The most main heap, in MB. */
  maxOldGenerationSizeMb?: number;
  /** The range reserved for generated code, in MB. */
  codeRangeSizeMb?: number;
  /** The most stack, in MB. */
  stackSizeMb?: number;
}

/** The options that a pool on Node's threads or child processes adds. */
export interface NodeThreadOptions {
  /**
   * `'process'` gives each worker a child process, so that a native crash or a fatal out-of-memory costs that worker
   * alone. Node only. Default `'thread'`.
   */
  isolation?: 'thread' | 'process';
  /** Bounds on each worker's JavaScript heap and stack. */
  resourceLimits?: ResourceLimits;
  /** Node's own options for each worker. Default: the host's. */
  execArgv?: readonly string[];
  /** The whole environment of each worker. Default: a copy of the host's. */
  env?:
    | Environment
    | ((worker: {
        /** The id of this worker's place in its pool, such as `hash-2`. */
        workerId: string;
        /** The named units that the worker holds, by group id. */
        grants: Grants;
      }) => Environment);
}

export interface FactoryOptions {
  /** How long a thread of `fromWorker` may take to call `expose`. Default 10,000. */
  exposeTimeoutMs?: number;
}

const LIMIT_CHECKS: Checks<ResourceLimits> = {
  maxYoungGenerationSizeMb: amount,
  maxOldGenerationSizeMb: amount,
  codeRangeSizeMb: amount,
  stackSizeMb: amount,
};

export const NODE_CHECKS: Checks<NodeThreadOptions> = {
  isolation: oneOf('thread', 'process'),
  resourceLimits: (name, value) => checkOptions(name, value, LIMIT_CHECKS),
  execArgv: labels,
  env: (name, value) => (typeof value === 'function' ? syncCallback : record)(name, value) as NodeThreadOptions['env'],
};

export const FACTORY_CHECKS: Checks<FactoryOptions> = { exposeTimeoutMs: timeLimit };

/** What one thread or process is started with. */
export interface StartOptions {
  resourceLimits?: ResourceLimits;
  execArgv?: string[];
  env?: Environment;
}

export function startOptions({ resourceLimits, execArgv, env }: NodeThreadOptions, spec: WorkerSpec): StartOptions {
  return { resourceLimits, execArgv: execArgv?.slice(), env: env && environment(env, spec) };
}

function environment(env: NonNullable<NodeThreadOptions['env']>, { workerId, grants }: WorkerSpec): Environment {
  const variables = typeof env === 'function' ? record('What env() returns', env({ workerId, grants })) : env;
  // A thread would be given the word "undefined".
  const given = Object.entries(variables).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
}
