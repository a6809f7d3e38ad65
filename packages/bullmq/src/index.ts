export type { ClusterTaskOptions } from './format/task-options.ts';
