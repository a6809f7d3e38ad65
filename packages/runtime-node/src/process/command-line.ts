import type { ResourceLimits, StartOptions } from '../options.ts';
import { BOOTSTRAP_VARIABLE } from './pipes.ts';

/** Flags that say what the host runs, where it listens or what its environment is, and not how code runs. */
const HOST_FLAG =
  /^(-[eipc]+|--(eval|print|input-type|interactive|check|(watch|inspect|test|env-file)(-[a-z-]+)?))(=|$)/;

/** Node's arguments for a child. */
export function commandLine({ execArgv = inheritedFlags(), resourceLimits = {} }: StartOptions): string[] {
  return [...execArgv, ...limitFlags(resourceLimits), '--eval', `import(process.env.${BOOTSTRAP_VARIABLE})`];
}

function inheritedFlags(): string[] {
  let isKept = true;
  return process.execArgv.filter((argument) => {
    // Anything else is the value of the flag before it.
    if (argument.startsWith('-')) isKept = !HOST_FLAG.test(argument);
    return isKept;
  });
}

function limitFlags({ maxOldGenerationSizeMb, maxYoungGenerationSizeMb, stackSizeMb }: ResourceLimits): string[] {
  const limits = {
    'max-old-space-size': maxOldGenerationSizeMb,
    // V8's young generation is three semi-spaces.
    'max-semi-space-size': maxYoungGenerationSizeMb && maxYoungGenerationSizeMb / 3,
    'stack-size': stackSizeMb && stackSizeMb * 1024,
  };
  return Object.entries(limits).flatMap(([flag, size]) => (size ? [`--${flag}=${Math.ceil(size)}`] : []));
}
