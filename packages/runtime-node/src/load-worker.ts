import type { WorkerClass } from '@fyflow/core';
import { importWorker } from '@fyflow/core/guest';
import { builtin } from './builtin.ts';

/** Imports a worker. The message of a syntax error gains the file and line, which Node and Bun leave out. */
export async function loadWorker(url: string | undefined, isModule?: boolean): Promise<WorkerClass> {
  try {
    return await importWorker(url as string, isModule);
  } catch (thrown) {
    // Bun's parser throws errors of its own, and wraps several in one whose message names none.
    const error = thrown instanceof AggregateError && thrown.errors[0]?.position ? thrown.errors[0] : thrown;
    const place = placeOf(error);
    if (place === undefined) throw thrown;
    throw new SyntaxError(`${(error as Error).message} (${place})`, { cause: thrown });
  }
}

function placeOf(error: unknown): string | undefined {
  const position = (error as { position?: { file: string; line: number } } | undefined)?.position;
  if (position?.file) return `${position.file}:${position.line}`;
  if (!(error instanceof SyntaxError)) return undefined;
  const { stack } = error;
  try {
    // Node knows the place, and writes it above the stack only when the error leaves a script.
    builtin('node:vm').runInNewContext('throw error', { error });
  } catch {
    // Thrown for that effect alone.
  }
  const place = /^(?:file:|\/|[a-z]:\\).*:\d+$/i.exec(error.stack?.split('\n', 1)[0] ?? '')?.[0];
  if (place === undefined) error.stack = stack;
  return place;
}
