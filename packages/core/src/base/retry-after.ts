const DAY_MS = 86_400_000;
/** No wait is this many seconds or a thousand times as many milliseconds: it is a time since 2001. */
const LEAST_EPOCH_SECONDS = 1e9;

const UNITS: [spelling: RegExp, ms: number][] = [
  [/^ns$/, 1e-6],
  [/^[u\u00b5\u03bc]s$/, 1e-3],
  [/^(ms|msecs?|millis(econds?)?)$/, 1],
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(m|mins?|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, DAY_MS],
];

/** The milliseconds that a server asks for, which are negative for a time that has passed. Undefined if it names none. */
export function readRetryAfter(wait: number | string | null | undefined, time = Date.now()): number | undefined {
  if (typeof wait === 'number') return readNumber(wait);
  const text = String(wait ?? '').trim();
  // A header that was sent twice arrives as a list.
  if (/^-?\d+(\.\d+)?\s*(,|$)/.test(text)) return readSeconds(Number.parseFloat(text), time);
  return /\d:\d\d/.test(text) ? readDate(text, time) : readDuration(text.toLowerCase());
}

function readNumber(ms: number): number {
  if (ms >= LEAST_EPOCH_SECONDS * 1000) return ms - Date.now();
  return Math.abs(ms * 1000 - Date.now()) < DAY_MS && ms >= LEAST_EPOCH_SECONDS ? ms * 1000 - Date.now() : ms;
}

function readSeconds(seconds: number, time: number): number {
  if (seconds < LEAST_EPOCH_SECONDS) return seconds * 1000;
  return (seconds < LEAST_EPOCH_SECONDS * 1000 ? seconds * 1000 : seconds) - time;
}

function readDate(text: string, time: number): number | undefined {
  // HTTP dates are in GMT, also the old form that ends in the year.
  const date = Date.parse(/ \d{4}$/.test(text) ? `${text} GMT` : text);
  return Number.isNaN(date) ? undefined : date - time;
}

/** As in `6m0s`, `20ms` or `2 minutes`. */
function readDuration(text: string): number | undefined {
  let ms = 0;
  const rest = text.replace(/(\d+(?:\.\d+)?)\s*([a-z\u00b5\u03bc]+)\s*/gy, (_, amount: string, unit: string) => {
    ms += Number(amount) * (UNITS.find(([spelling]) => spelling.test(unit))?.[1] ?? Number.NaN);
    return '';
  });
  return rest !== text && /^(,|$)/.test(rest) && Number.isFinite(ms) ? ms : undefined;
}
