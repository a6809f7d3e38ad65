import { createHash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import type { TaskWorkerContext } from 'fyflow-scheduler';
import { bytesOf, type RawPath } from './raw-path.ts';

export interface Digest {
  sha256: string;
  bytes: number;
  gzippedBytes: number;
}

const CHUNK_BYTES = 1024 * 1024;

/** Hashes and compresses a file one chunk at a time, so that its size does not matter. Only the counts are kept. */
export default class DigestWorker {
  readonly #chunk = Buffer.allocUnsafe(CHUNK_BYTES);

  async run(path: RawPath, context: TaskWorkerContext): Promise<Digest> {
    // The name may have become a pipe since it was listed, and a plain open would then wait for a writer.
    const file = openSync(bytesOf(path), constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const stats = fstatSync(file);
      if (!stats.isFile()) throw new Error('no longer a regular file');
      return await this.#digest(file, stats.size, context);
    } finally {
      closeSync(file);
    }
  }

  async #digest(file: number, size: number, context: TaskWorkerContext): Promise<Digest> {
    const hash = createHash('sha256');
    let bytes = 0;
    let gzippedBytes = 0;
    for (let length = readSync(file, this.#chunk); length > 0; length = readSync(file, this.#chunk)) {
      const chunk = this.#chunk.subarray(0, length);
      hash.update(chunk);
      // Gzip members joined end to end are one valid gzip file.
      gzippedBytes += gzipSync(chunk).length;
      bytes += length;
      if (length === CHUNK_BYTES) {
        context.sendProgress(Math.min(1, bytes / size), undefined, { bytes });
        // A cancellation arrives as a message, which needs a turn of this thread's event loop.
        await setImmediate();
        context.signal.throwIfAborted();
      }
    }
    return { sha256: hash.digest('hex'), bytes, gzippedBytes };
  }
}
