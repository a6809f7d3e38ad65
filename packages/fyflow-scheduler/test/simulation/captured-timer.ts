// The host keeps the `setTimeout` that it finds at load, to look at a thread's results on a real clock whatever a test
// fakes. The simulation's threads are not real, so for the time of the load it finds one that asks at each call.
const real = { setTimeout, clearTimeout };

const late = {
  setTimeout(ring: () => void, ms: number) {
    const set = globalThis.setTimeout === late.setTimeout ? real.setTimeout : globalThis.setTimeout;
    return Object.assign(set(ring, ms), { isCaptured: true });
  },
  clearTimeout(timer) {
    (globalThis.clearTimeout === late.clearTimeout ? real.clearTimeout : globalThis.clearTimeout)(timer);
  },
};

Object.assign(globalThis, late);

export function endLoad() {
  Object.assign(globalThis, real);
}
