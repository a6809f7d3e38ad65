/**
 * A path as the file system stores it, one character a byte. A name need not be valid UTF-8, and one that was
 * decoded as such could not be opened again.
 */
export type RawPath = string;

export const RAW = 'latin1';

export const toRaw = (path: string): RawPath => Buffer.from(path).toString(RAW);

export const bytesOf = (path: RawPath): Buffer => Buffer.from(path, RAW);

/** Spells out whatever a terminal would obey instead of showing: escapes, line breaks, changes of direction. */
export const printable = (path: RawPath): string =>
  bytesOf(path)
    .toString()
    .replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
