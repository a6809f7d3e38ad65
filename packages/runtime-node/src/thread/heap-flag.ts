import type { ResourceLimits } from '../options.ts';

const FLAG = /(^|[\s"])--max[-_]old[-_]space[-_]size/;

let hasWarned = false;

/** V8's flag holds for the whole process, and replaces a thread's own limit without a word. */
export function warnIfHeapLimitIsOverridden({ maxOldGenerationSizeMb }: ResourceLimits = {}): void {
  if (hasWarned || maxOldGenerationSizeMb === undefined) return;
  hasWarned = FLAG.test([...process.execArgv, process.env.NODE_OPTIONS].join(' '));
  if (!hasWarned) return;
  console.error(
    "fyflow: --max-old-space-size overrides resourceLimits.maxOldGenerationSizeMb in every thread. Remove it from the command line and NODE_OPTIONS, or use isolation: 'process'.",
  );
}
