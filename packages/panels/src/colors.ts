/** Middle tones that stand out on the light and the dark page alike, so that canvases need no theme. */
export const COLORS = {
  indigo: '#6e6ef7',
  teal: '#14b8a6',
  sky: '#38a8f0',
  pink: '#e36bc4',
  amber: '#f0a020',
  brown: '#a8683f',
  red: '#f0484f',
  grey: '#848ca0',
  grid: '#848ca029',
} as const;

/** The colours of attempts that did not succeed. Only the last attempt of a task can count as failed. */
export const ENDINGS = { retried: COLORS.brown, failed: COLORS.red, cancelled: COLORS.grey } as const;
