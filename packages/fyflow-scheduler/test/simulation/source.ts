// The simulation runs the source, so that a change to it needs no build.
import { endLoad } from './captured-timer.ts';

export * from '../../../core/src/guest.ts';
export { bindRuntime, ThreadWrapper } from '../../../core/src/host.ts';
export * from '../../../core/src/index.ts';
export { Packs } from '../../../core/src/kernel/packs.ts';
export { GuestQueue } from '../../../core/src/workers/protocol/guest/guest-queue.ts';
export * from '../../../limits/src/index.ts';
export { createStore } from '../../../limits/src/store/index.ts';

endLoad();
