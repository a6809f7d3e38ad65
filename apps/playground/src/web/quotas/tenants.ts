import { COLORS } from '@fyflow/panels';
import {
  ConcurrentLimitGroup,
  FyflowScheduler,
  FyflowTask,
  KeyedRateLimitGroup,
  RetryAfterError,
  WorkerManager,
} from 'fyflow-scheduler';
import type { Gauge, Scene } from '../scene.ts';
import { groupGauge } from '../watch/gauges.ts';
import { Watcher } from '../watch/watcher.ts';
import { Service } from './service.ts';

export class Tenant {
  readonly name: string;
  readonly color: string;
  sent = 0;
  served = 0;
  cancelled = 0;
  /** Answers of 429. */
  refused = 0;
  /** From submission to answer, for the latest call. */
  latencyMs: number | undefined;

  constructor(name: string, color: string) {
    this.name = name;
    this.color = color;
  }

  get open(): number {
    return this.sent - this.served - this.cancelled;
  }
}

interface Call {
  tenant: Tenant;
  sentAt: number;
}

export const MAX_CONNECTIONS = 8;
export const FLOOD = 100_000;
const FIRST_FLOOD = 1000;
/** A flood is submitted over many turns, since building its tasks in one would drop frames. */
const FLOOD_SLICE = 2000;
const TICK_MS = 50;
const STEADY_CALLS_A_SECOND = 4;

/** Four tenants share one service, and one of them asks for far more than its share. */
export class Tenants implements Scene {
  readonly flooder = new Tenant('crawler', COLORS.amber);
  readonly steady = [
    new Tenant('shop', COLORS.indigo),
    new Tenant('search', COLORS.teal),
    new Tenant('billing', COLORS.pink),
  ];
  readonly all = [this.flooder, ...this.steady];
  readonly watcher: Watcher;
  quota = 10;
  connections = 6;
  readonly #perTenant = new KeyedRateLimitGroup([{ limit: this.quota, windowMs: 1000 }], { hold: 'finish' });
  readonly #sockets = new ConcurrentLimitGroup(this.connections);
  readonly #service = new Service();
  readonly #timer = setInterval(() => this.#tick(), TICK_MS);
  #flood = new AbortController();
  #unsent = FIRST_FLOOD;

  constructor() {
    const api = WorkerManager.inline((call: Call) => this.#call(call), {
      maxThreads: MAX_CONNECTIONS,
      groups: ['perTenant', 'sockets'],
    });
    const scheduler = new FyflowScheduler(
      { api },
      { perTenant: this.#perTenant, sockets: this.#sockets },
      { maxCompletedTasks: 100 },
    );
    scheduler.addEventListener('task.completed', ({ detail: { payload } }) => {
      payload.tenant.served++;
      payload.tenant.latencyMs = performance.now() - payload.sentAt;
    });
    scheduler.addEventListener('task.cancelled', ({ detail }) => detail.payload.tenant.cancelled++);
    const colors = Object.fromEntries(this.all.map(({ name, color }) => [name, color]));
    this.watcher = new Watcher(scheduler, colors, (task) => task.limitKey as string);
  }

  setQuota(limit: number): void {
    this.quota = limit;
    this.#perTenant.setWindows([{ limit, windowMs: 1000 }]);
  }

  setConnections(limit: number): void {
    this.connections = limit;
    this.#sockets.setLimit(limit);
  }

  flood(): void {
    this.#unsent += FLOOD;
  }

  cancelFlood(): void {
    this.#unsent = 0;
    this.#flood.abort();
    this.#flood = new AbortController();
  }

  gauges(): Gauge[] {
    return [
      ...this.all.map(({ name, color }) => groupGauge(`perTenant: ${name}`, this.#perTenant.usage(name), color)),
      groupGauge('sockets', this.#sockets.usage(), COLORS.sky),
    ];
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  async #call({ tenant }: Call): Promise<void> {
    const response = await this.#service.fetch(tenant.name);
    if (response.status !== 429) return;
    tenant.refused++;
    throw new RetryAfterError(response.headers.get('Retry-After'));
  }

  #tick(): void {
    for (const tenant of this.steady) if (Math.random() < (STEADY_CALLS_A_SECOND * TICK_MS) / 1000) this.#send(tenant);
    for (let n = 0; n < FLOOD_SLICE && this.#unsent > 0; n++, this.#unsent--)
      this.#send(this.flooder, this.#flood.signal);
  }

  #send(tenant: Tenant, signal?: AbortSignal): void {
    const payload: Call = { tenant, sentAt: performance.now() };
    this.watcher.add(
      new FyflowTask({
        id: `${tenant.name}-${++tenant.sent}`,
        workerType: 'api',
        payload,
        limitKey: tenant.name,
        signal,
      }),
    );
  }
}
