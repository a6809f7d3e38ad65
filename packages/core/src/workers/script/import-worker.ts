import type { WorkerClass } from './base-worker.ts';
import { moduleWorker } from './module-worker.ts';

export function isClass(value: unknown): value is WorkerClass {
  // A plain function has a prototype too, so one that is not written as a class has to show a `run`.
  return (
    typeof value === 'function' &&
    Boolean(value.prototype && (value.prototype.run || /^class\b|this\.run\b/.test(String(value))))
  );
}

export async function importWorker(url: string, isModule?: boolean): Promise<WorkerClass> {
  const exports = await import(/* webpackIgnore: true */ /* @vite-ignore */ url).catch((error) => {
    if (error?.code === 'ERR_UNKNOWN_FILE_EXTENSION') {
      error.message += '. This runtime cannot load TypeScript: compile the worker, or use tsx or Node 22.18 and later';
    }
    if (error?.code === 'ERR_MODULE_NOT_FOUND') {
      // In a thread the importer is the bootstrap, whose URL is its whole source.
      for (const key of ['message', 'stack']) error[key] = error[key].replace(/ imported from data:\S+/, '');
    }
    // Browsers say little of why, and each in its own words.
    if (
      !error?.code &&
      error instanceof TypeError &&
      /specifier|dynamically imported|module (script|name)/i.test(error.message)
    ) {
      const advice = 'if it has any, use WorkerManager.fromWorker, or pass the class to run it inline';
      error.message = `${error.message.replace(/\.$/, '').replace(/(data:[^,]*,)\S{80,}/g, '$1…')}. Check that the file is served as JavaScript. Bundlers do not follow the imports of a worker that is given by URL: ${advice}`;
    }
    throw error;
  });
  if (isModule) return moduleWorker(exports, `Worker module ${url}`);
  const exported = exports.default;
  // TypeScript compiled to CommonJS puts the class one level down.
  const found = exported?.__esModule ? exported.default : exported;
  if (!isClass(found))
    throw new TypeError(
      `Worker script ${url} must export a default class. For a file of functions, use WorkerManager.module. For a file that calls expose(), use WorkerManager.fromWorker`,
    );
  return found;
}
