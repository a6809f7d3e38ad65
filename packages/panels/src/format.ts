const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const short = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const amount = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });

export const formatCount = whole.format;

export function formatMs(ms: number): string {
  if (ms >= 7_200_000) return `${short.format(ms / 3_600_000)} h`;
  if (ms >= 120_000) return `${short.format(ms / 60_000)} min`;
  if (ms >= 1000) return `${short.format(ms / 1000)} s`;
  return `${ms < 1 ? Number(ms.toFixed(2)) : Math.round(ms)} ms`;
}

/** Such as "3 / 10". Costs and adaptive limits need not be whole. */
export function formatUse(used: number, limit: number | undefined): string {
  return `${amount.format(used)} / ${limit === undefined ? '∞' : amount.format(limit)}`;
}
