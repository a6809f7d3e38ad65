// For packages that keep limits somewhere, such as `@fyflow/redis`.
export type { LimitStore } from '../sharing.ts';
export type * from './backend.ts';
export { createStore, STORE_CHECKS, type StoreSettings } from './store.ts';
