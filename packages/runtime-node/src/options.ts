import type { Grants } from '@fyflow/core';
import type { WorkerSpec } from '@fyflow/core/host';
import { amount, type Checks, checkOptions, labels, record } from '@fyflow/core/support';

type Environment = Record<string, string | undefined>;

export interface ResourceLimits {
  maxYoungGenerationSizeMb?: number;
  maxOldGenerationSizeMb?: number;
  codeRangeSizeMb?: number;
  stackSizeMb?: number;
}

export interface NodeThreadOptions {
  /** Bounds on each worker's JavaScript heap and stack. */
  resourceLimits?: ResourceLimits;
  /** Node's own options for each worker. Default: the host's. */
  execArgv?: readonly string[];
  /** The whole environment of each worker. Default: a copy of the host's. */
  env?: Environment | ((worker: { workerId: string; grants: Grants }) => Environment);
}

const LIMIT_CHECKS: Checks<ResourceLimits> = {
  maxYoungGenerationSizeMb: amount,
  maxOldGenerationSizeMb: amount,
  codeRangeSizeMb: amount,
  stackSizeMb: amount,
};

export const NODE_CHECKS: Checks<NodeThreadOptions> = {
  resourceLimits: (name, value) => checkOptions(name, value, LIMIT_CHECKS),
  execArgv: labels,
  env: (name, value) => (typeof value === 'function' ? value : record(name, value)) as NodeThreadOptions['env'],
};

export function workerOptions(
  { resourceLimits, execArgv, env }: NodeThreadOptions,
  { workerId, grants }: WorkerSpec,
): { resourceLimits?: ResourceLimits; execArgv?: string[]; env?: Environment } {
  return {
    resourceLimits,
    execArgv: execArgv?.slice(),
    env: typeof env === 'function' ? env({ workerId, grants }) : env,
  };
}
