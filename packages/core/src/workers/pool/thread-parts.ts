import { Halts } from '../halts.ts';
import { Responsiveness } from './responsiveness.ts';

/** What only a pool of threads needs. It is handed in, so that a bundle with no such pool leaves it out. */
export const THREAD_PARTS: { Halts: typeof Halts; Responsiveness: typeof Responsiveness } = { Halts, Responsiveness };

export type ThreadParts = typeof THREAD_PARTS;
