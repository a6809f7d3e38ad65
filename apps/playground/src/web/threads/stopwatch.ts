import { onEachFrame } from '@fyflow/panels';

export interface Timing {
  totalMs: number;
  /** The longest that the page went without a frame. */
  stallMs: number;
}

/** Gives no timing if the tab was hidden at any point, since a hidden tab has no frames and less of the processor. */
export async function timeOnScreen(work: () => Promise<unknown>): Promise<Timing | undefined> {
  let wasHidden = document.hidden;
  const noteHidden = (): void => {
    wasHidden = true;
  };
  document.addEventListener('visibilitychange', noteHidden);
  let stallMs = 0;
  const stopFrames = onEachFrame((gapMs) => {
    stallMs = Math.max(stallMs, gapMs);
  });
  try {
    const start = performance.now();
    await work();
    const totalMs = performance.now() - start;
    // A stall shows only once the frame after it has come. In a hidden tab, this waits until it is shown.
    await new Promise(requestAnimationFrame);
    return wasHidden ? undefined : { totalMs, stallMs };
  } finally {
    stopFrames();
    document.removeEventListener('visibilitychange', noteHidden);
  }
}
