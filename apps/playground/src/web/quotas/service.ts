/** The calls that the service takes from one tenant in any second. */
export const SERVICE_LIMIT = 12;

/** Stands in for a remote API, and is the one simulated thing on the page. It knows nothing of the scheduler. */
export class Service {
  readonly #accepted = new Map<string, number[]>();

  async fetch(tenant: string): Promise<Response> {
    await travel();
    const now = performance.now();
    const recent = this.#accepted.get(tenant)?.filter((time) => now - time < 1000) ?? [];
    const hasRoom = recent.length < SERVICE_LIMIT;
    this.#accepted.set(tenant, hasRoom ? [...recent, now] : recent);
    await travel();
    return new Response(null, hasRoom ? { status: 200 } : { status: 429, headers: { 'Retry-After': '1' } });
  }
}

function travel(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 30 + Math.random() * 70));
}
