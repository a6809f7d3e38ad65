export {
  type Cluster,
  type ClusterEvents,
  type ClusterMapOptions,
  type ConnectOptions,
  connect,
} from './cluster/cluster.ts';
export type { ClusterLimits } from './cluster/limits.ts';
export { JobNotFoundError, RedisFullError, RedisUnreachableError } from './errors.ts';
export type { ClusterTaskOptions } from './format/task-options.ts';
export type { CloseOptions, ClusterNode } from './node/node.ts';
export { type ServeOptions, serve } from './node/serve.ts';
