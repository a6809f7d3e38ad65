export { COLORS } from './colors.ts';
export { formatCount, formatMs } from './format.ts';
export { History } from './model/history.ts';
export { Charts } from './view/charts.tsx';
export { onEachFrame } from './view/frames.ts';
export { Panel, Swatch } from './view/panel.tsx';
