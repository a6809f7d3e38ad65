import { COLORS } from '@fyflow/panels';
import { FyflowScheduler, FyflowTask, RateLimitGroup, RetryAfterError, WorkerManager } from 'fyflow-scheduler';
import type { Gauge, Scene } from '../scene.ts';
import { poolGauge } from '../watch/gauges.ts';
import { Watcher } from '../watch/watcher.ts';
import { Service } from './service.ts';
import { READING_MS, Tally } from './tally.ts';

export interface Client {
  readonly pool: 'adaptive' | 'plain';
  readonly color: string;
  /** Its own copy, so that neither client spends the other's quota. */
  readonly service: Service;
  readonly tally: Tally;
}

interface Call {
  client: Client;
  sentAt: number;
}

export const QUOTAS = { least: 5, first: 20, most: 60 };
export const CEILING = 80;
export const WORKERS = 4;
/** Each client has this many calls open at all times, so both always want more than the quota. */
export const OPEN_CALLS = 40;

function createClient(pool: Client['pool'], color: string): Client {
  return { pool, color, service: new Service(QUOTAS.first), tally: new Tally() };
}

async function call({ client, sentAt }: Call): Promise<void> {
  const response = await client.service.fetch();
  if (response.status === 429) {
    client.tally.noteRefused();
    throw RetryAfterError.from(response);
  }
  client.tally.noteServed(performance.now() - sentAt);
}

/** Two clients with the same code, load and quota. Only one of them has an adaptive limit. */
export class Rivals implements Scene {
  readonly adaptive = createClient('adaptive', COLORS.indigo);
  readonly plain = createClient('plain', COLORS.teal);
  readonly #rate = new RateLimitGroup([{ limit: CEILING, windowMs: 1000 }], { adaptive: true, hold: 'start' });
  readonly #scheduler = new FyflowScheduler(
    {
      adaptive: WorkerManager.inline(call, { maxThreads: WORKERS, groups: ['rate'] }),
      plain: WorkerManager.inline(call, { maxThreads: WORKERS }),
    },
    { rate: this.#rate },
    { maxCompletedTasks: 100 },
  );
  readonly watcher = new Watcher(
    this.#scheduler,
    { adaptive: this.adaptive.color, plain: this.plain.color },
    (task) => task.workerType,
  );
  readonly #timer = setInterval(() => this.#takeReadings(), READING_MS);
  #sent = 0;
  #isStopped = false;

  constructor() {
    for (const event of ['task.completed', 'task.failed'] as const)
      this.#scheduler.addEventListener(event, ({ detail }) => this.#send(detail.payload.client));
    for (let n = 0; n < OPEN_CALLS; n++) for (const client of [this.adaptive, this.plain]) this.#send(client);
  }

  get quota(): number {
    return this.adaptive.service.quota;
  }

  /** The calls a second that the adaptive limit allows now. */
  get limit(): number {
    return this.#rate.usage().limit;
  }

  /** Tells the services, and neither client. */
  setQuota(quota: number): void {
    for (const { service } of [this.adaptive, this.plain]) service.quota = quota;
  }

  gauges(): Gauge[] {
    return [
      { name: 'limit, of its ceiling', used: Math.round(this.limit), limit: CEILING, color: this.adaptive.color },
      ...[this.adaptive, this.plain].map(({ pool, color }) =>
        poolGauge(`${pool}: slots`, this.#scheduler.pools[pool], color),
      ),
    ];
  }

  stop(): void {
    this.#isStopped = true;
    clearInterval(this.#timer);
  }

  #takeReadings(): void {
    this.adaptive.tally.takeReading(this.quota, this.limit);
    this.plain.tally.takeReading(this.quota, undefined);
  }

  #send(client: Client): void {
    if (this.#isStopped) return;
    const payload: Call = { client, sentAt: performance.now() };
    this.watcher.add(new FyflowTask({ id: `call-${++this.#sent}`, workerType: client.pool, payload }));
  }
}
