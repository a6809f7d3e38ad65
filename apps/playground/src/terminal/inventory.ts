import type { BigIntStats } from 'node:fs';
import type { Digest } from './digest-worker.ts';
import type { RawPath } from './raw-path.ts';

/** One file on disk. Hard links give it several names. */
export interface StoredFile {
  names: RawPath[];
  size: number;
  bytesRead: number;
  digest?: Digest;
}

export interface Duplicates {
  files: StoredFile[];
  size: number;
  spareBytes: number;
}

/** What the scan has found so far. */
export class Inventory {
  folders = 0;
  links = 0;
  specialFiles = 0;
  problems = 0;
  /** Files that were read, or that could not be. */
  filesDone = 0;
  bytesFound = 0;
  bytesRead = 0;
  readonly files = new Map<string, StoredFile>();

  /** Returns the file's id if it is new, and nothing for another name of a known one. */
  add(path: RawPath, { dev, ino, size }: BigIntStats): string | undefined {
    const id = `${dev}:${ino}`;
    const known = this.files.get(id);
    if (known) {
      known.names.push(path);
      return undefined;
    }
    this.files.set(id, { names: [path], size: Number(size), bytesRead: 0 });
    this.bytesFound += Number(size);
    return id;
  }

  advance(id: string, bytesRead: number): void {
    const file = this.files.get(id) as StoredFile;
    this.bytesRead += bytesRead - file.bytesRead;
    file.bytesRead = bytesRead;
  }

  /** Without a digest, the file could not be read. */
  finish(id: string, digest?: Digest): void {
    const file = this.files.get(id) as StoredFile;
    if (digest) {
      file.digest = digest;
      this.advance(id, digest.bytes);
    }
    this.bytesFound += file.bytesRead - file.size;
    this.filesDone++;
  }

  /** Sets of files with the same content, the most wasteful first. Empty files waste nothing, and are left out. */
  duplicates(): Duplicates[] {
    const byContent = new Map<string, Duplicates>();
    for (const file of this.files.values()) {
      if (!file.digest?.bytes) continue;
      const { sha256, bytes } = file.digest;
      const same = byContent.get(sha256) ?? { files: [], size: bytes, spareBytes: -bytes };
      same.files.push(file);
      same.spareBytes += bytes;
      byContent.set(sha256, same);
    }
    return [...byContent.values()].filter(({ files }) => files.length > 1).sort((a, b) => b.spareBytes - a.spareBytes);
  }
}
