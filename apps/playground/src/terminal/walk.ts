import { lstat, readdir, realpath } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { TaskWorkerContext } from 'fyflow-scheduler';
import type { Inventory } from './inventory.ts';
import { bytesOf, RAW, type RawPath } from './raw-path.ts';

export type OnProblem = (path: RawPath, error: unknown) => void;

/** Links are not followed, so that the walk stays inside the folder. A loop or a dead end is still worth a line. */
async function checkLink(path: RawPath): Promise<void> {
  const target = await realpath(bytesOf(path), RAW).catch((error) => {
    if (error.code === 'ELOOP') throw new Error('link loop: it never reaches a file');
    throw error.code === 'ENOENT' ? new Error('broken link') : error;
  });
  if (path.startsWith(join(target, sep))) throw new Error('link loop: it leads back to a folder that holds it');
}

/** The task that lists one folder. It spawns itself for each folder inside, and a digest for each file. */
export function walker(inventory: Inventory, onProblem: OnProblem) {
  async function visit(path: RawPath, context: TaskWorkerContext): Promise<void> {
    const stats = await lstat(bytesOf(path), { bigint: true });
    if (stats.isDirectory()) {
      // Listing goes first, so that the bar learns its total early.
      context.spawnTask({ id: path, workerType: 'walk', payload: path, priority: 1 });
    } else if (stats.isFile()) {
      const id = inventory.add(path, stats);
      if (id) context.spawnTask({ id, workerType: 'digest', payload: path });
    } else if (stats.isSymbolicLink()) {
      inventory.links++;
      await checkLink(path);
    } else {
      inventory.specialFiles++;
    }
  }

  return async (path: RawPath, context: TaskWorkerContext): Promise<void> => {
    // Only the path that the user gave can be something else than a folder.
    if (!(await lstat(bytesOf(path))).isDirectory()) return visit(path, context);
    const names = await readdir(bytesOf(path), RAW);
    inventory.folders++;
    for (const name of names) {
      context.signal.throwIfAborted();
      const entry = join(path, name);
      await visit(entry, context).catch((error) => onProblem(entry, error));
    }
  };
}
