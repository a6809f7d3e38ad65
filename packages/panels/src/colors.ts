/** Middle tones that stand out on the light and the dark page alike, so that canvases need no theme. */
export const COLORS = {
  indigo: '#6e6ef7',
  teal: '#14b8a6',
  sky: '#38a8f0',
  pink: '#e36bc4',
  amber: '#f0a020',
  red: '#f0484f',
  grey: '#848ca0',
  grid: '#848ca029',
} as const;
