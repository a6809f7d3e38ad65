export * from './trace.ts';
export * from './web.ts';
