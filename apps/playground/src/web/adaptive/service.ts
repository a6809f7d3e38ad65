/** The service saves up unused quota for this long, and so allows a short burst. */
const BURST_SECONDS = 0.25;

/** Stands in for a remote API with a token bucket. Its 429s name neither the quota nor a wait. */
export class Service {
  /** Calls a second. */
  quota: number;
  #tokens = 0;
  #filledAt = performance.now();

  constructor(quota: number) {
    this.quota = quota;
  }

  async fetch(): Promise<Response> {
    await travel();
    const now = performance.now();
    const earned = (this.quota * (now - this.#filledAt)) / 1000;
    this.#tokens = Math.min(1 + this.quota * BURST_SECONDS, this.#tokens + earned);
    this.#filledAt = now;
    const hasRoom = this.#tokens >= 1;
    if (hasRoom) this.#tokens--;
    await travel();
    return new Response(null, { status: hasRoom ? 200 : 429 });
  }
}

function travel(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 10 + Math.random() * 15));
}
