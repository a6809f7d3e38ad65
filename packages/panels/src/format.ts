const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const short = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export const formatCount = whole.format;

export function formatMs(ms: number): string {
  if (ms >= 1000) return `${short.format(ms / 1000)} s`;
  return `${ms < 1 ? Number(ms.toFixed(2)) : Math.round(ms)} ms`;
}
