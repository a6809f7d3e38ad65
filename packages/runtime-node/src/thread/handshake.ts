// A thread that loads its own code speaks first, because what is sent during a top-level `await` can be lost.

/** From the thread, when it calls `expose`. */
export const EXPOSED = 'fyflow:exposed';

/** The key of the protocol's port in the host's answer. */
export const PORT = 'fyflow:port';
