export { recordTrace } from './api/record-trace.ts';
export type { TraceOptions, TraceRecorder } from './features/trace/record-trace.ts';
export type { ChromeTrace, TraceEvent } from './features/trace/trace-format.ts';
