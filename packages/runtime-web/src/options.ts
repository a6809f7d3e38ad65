import { type Checks, timeLimit } from '@fyflow/core/support';

/** The options that `fromWorker` adds for Web Workers. */
export interface WebFactoryOptions {
  /** How long a pool's first worker may take to download and call `expose`. Default 10,000. */
  exposeTimeoutMs?: number;
}

function nodeOnly(name: string): never {
  throw new TypeError(
    `${name} is an option of Node's workers, and a Web Worker has nothing like it. Leave it out here`,
  );
}

export const WEB_CHECKS: Checks<WebFactoryOptions & Record<string, unknown>> = {
  exposeTimeoutMs: timeLimit,
  resourceLimits: nodeOnly,
  execArgv: nodeOnly,
  env: nodeOnly,
  isolation: (name, value) => (value === 'thread' ? value : nodeOnly(name)),
};
