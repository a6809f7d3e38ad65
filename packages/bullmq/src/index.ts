export {
  type Cluster,
  type ClusterEvents,
  type ClusterMapOptions,
  type ConnectOptions,
  connect,
} from './cluster/cluster.ts';
export type { ClusterLimits } from './cluster/limits.ts';
export { JobNotFoundError, RedisUnreachableError } from './errors.ts';
export type { ClusterTaskOptions } from './format/task-options.ts';
export { type CloseOptions, type ClusterNode, type ServeOptions, serve } from './node/node.ts';
