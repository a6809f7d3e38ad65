import { refuse } from '../../base/check.ts';

/** The absolute URL of a worker that was given as a `URL`, a URL string or a path. */
export function toWorkerUrl(source: unknown): string {
  if (source instanceof URL) return source.href;
  if (typeof source !== 'string' || source === '') {
    const hint = typeof source === 'function' ? ' (for a function, use WorkerManager.inline)' : '';
    refuse('The worker', source, `a URL, a file path or a class${hint}`);
  }
  // A scheme has two letters or more: `C:` starts a Windows path.
  if (/^[a-z][a-z\d+.-]+:/i.test(source)) return source;
  const url = globalThis.process?.getBuiltinModule?.('url');
  if (url) return url.pathToFileURL(source).href;
  return new URL(source, (globalThis as { location?: URL }).location?.href).href;
}
