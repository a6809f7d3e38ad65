/** Calls back on every frame with the time since the one before, until the returned function is called. */
export function onEachFrame(callback: (gapMs: number) => void): () => void {
  let last = performance.now();
  let request = requestAnimationFrame(function onFrame() {
    request = requestAnimationFrame(onFrame);
    const now = performance.now();
    callback(now - last);
    last = now;
  });
  return () => cancelAnimationFrame(request);
}
