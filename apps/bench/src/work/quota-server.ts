// The arithmetic of an API that has quotas. It is told the time, so it serves over HTTP and on a virtual clock alike.

export type Scheme = 'bucket' | 'fixed window' | 'sliding window' | 'sliding window, to the next free place';
export type Dialect = 'OpenAI' | 'Anthropic' | 'Retry-After alone' | 'bare';

export interface QuotaSetting {
  scheme: Scheme;
  dialect: Dialect;
  /** What binds. The other is ten times as wide as it needs to be. */
  unit: 'requests' | 'tokens';
  /** Calls in a window, at first. It halves after a third of `calls`, and is back after two thirds. */
  limit: number;
  windowMs: number;
  calls: number;
}

export interface Verdict {
  isRefused: boolean;
  headers: Record<string, string>;
}

export interface Usage {
  /** Of what the quota gave between the first call and the last. A window's worth that is there at the start can bring it above 100. */
  percentUsed: number;
  refusalsPer100: number;
}

export const MEAN_TOKENS = 400;

class Meter {
  limit: number;
  readonly #scheme: Scheme;
  readonly #windowMs: number;
  readonly #log: { time: number; cost: number }[] = [];
  #first = 0;
  #used = 0;
  #time = 0;

  constructor(scheme: Scheme, limit: number, windowMs: number) {
    this.#scheme = scheme;
    this.limit = limit;
    this.#windowMs = windowMs;
  }

  get remaining(): number {
    return Math.max(0, Math.floor(this.limit - this.#used));
  }

  get resetMs(): number {
    if (this.#scheme !== 'sliding window, to the next free place') return this.waitMs(this.limit);
    return (this.#log[this.#first]?.time ?? this.#time) + this.#windowMs - this.#time;
  }

  moveTo(time: number): void {
    const windowMs = this.#windowMs;
    if (this.#scheme === 'bucket')
      this.#used = Math.max(0, Math.min(this.limit, this.#used) - ((time - this.#time) * this.limit) / windowMs);
    else if (this.#scheme !== 'fixed window') {
      for (let call = this.#log[this.#first]; call && call.time + windowMs <= time; call = this.#log[++this.#first])
        this.#used -= call.cost;
    } else if (Math.floor(time / windowMs) > Math.floor(this.#time / windowMs)) this.#used = 0;
    this.#time = time;
  }

  waitMs(cost: number): number {
    const windowMs = this.#windowMs;
    let excess = this.#used + cost - this.limit;
    if (excess <= 0) return 0;
    if (this.#scheme === 'bucket') return (excess * windowMs) / this.limit;
    if (this.#scheme === 'fixed window') return windowMs - (this.#time % windowMs);
    let at = cost >= this.limit ? this.#log.length - 1 : this.#first;
    for (; at < this.#log.length - 1; at++) {
      excess -= this.#log[at]?.cost ?? 0;
      if (excess <= 0) break;
    }
    return (this.#log[at]?.time ?? 0) + windowMs - this.#time;
  }

  take(cost: number): void {
    this.#used += cost;
    this.#log.push({ time: this.#time, cost });
  }
}

export class QuotaServer {
  accepted = 0;
  readonly #setting: QuotaSetting;
  readonly #meters: Record<QuotaSetting['unit'], Meter>;
  #refused = 0;
  #spent = 0;
  #given = 0;
  #lastAt: number | undefined;

  constructor(setting: QuotaSetting) {
    const { scheme, unit, limit, windowMs } = setting;
    this.#setting = setting;
    this.#meters = {
      requests: new Meter(scheme, limit * (unit === 'requests' ? 1 : 10), windowMs),
      tokens: new Meter(scheme, limit * MEAN_TOKENS * (unit === 'tokens' ? 1 : 10), windowMs),
    };
  }

  get usage(): Usage {
    return { percentUsed: (100 * this.#spent) / this.#given, refusalsPer100: (100 * this.#refused) / this.accepted };
  }

  /** `time` is in epoch milliseconds. */
  judge(time: number, tokenCost: number): Verdict {
    const { unit, calls, windowMs } = this.#setting;
    const { requests, tokens } = this.#meters;
    const binding = this.#meters[unit];
    this.#given += (binding.limit * (time - (this.#lastAt ?? time))) / windowMs;
    this.#lastAt = time;
    requests.moveTo(time);
    tokens.moveTo(time);
    const waitMs = Math.max(requests.waitMs(1), tokens.waitMs(tokenCost));
    if (waitMs > 0) {
      this.#refused++;
      return { isRefused: true, headers: this.#headers(time, waitMs) };
    }
    requests.take(1);
    tokens.take(tokenCost);
    this.#spent += unit === 'tokens' ? tokenCost : 1;
    const headers = this.#headers(time, 0);
    if (++this.accepted === Math.round(calls / 3)) binding.limit /= 2;
    else if (this.accepted === Math.round((2 * calls) / 3)) binding.limit *= 2;
    return { isRefused: false, headers };
  }

  #headers(time: number, waitMs: number): Record<string, string> {
    const { dialect } = this.#setting;
    const headers: Record<string, string> = {};
    if (waitMs > 0 && dialect !== 'bare') headers['retry-after'] = `${Math.ceil(waitMs / 1000)}`;
    if (waitMs > 0 && dialect === 'OpenAI') headers['retry-after-ms'] = `${Math.ceil(waitMs)}`;
    for (const [unit, { limit, remaining, resetMs }] of Object.entries(this.#meters)) {
      const reset =
        dialect === 'OpenAI' ? `${Math.ceil(resetMs)}ms` : new Date(Math.ceil(time + resetMs)).toISOString();
      for (const [field, value] of Object.entries({ limit, remaining, reset })) {
        if (dialect === 'OpenAI') headers[`x-ratelimit-${field}-${unit}`] = `${value}`;
        if (dialect === 'Anthropic') headers[`anthropic-ratelimit-${unit}-${field}`] = `${value}`;
      }
    }
    return headers;
  }
}
