import { fileURLToPath } from 'node:url';

/** For compiled code: the path of a neighbour, such as what `entries/trial.ts` became. */
export const compiled = (file: string): string => fileURLToPath(new URL(file, import.meta.url));
