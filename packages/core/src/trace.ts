export { recordTrace, type TraceOptions, type TraceRecorder } from './features/trace/record-trace.ts';
export type { ChromeTrace, TraceEvent } from './features/trace/trace-format.ts';
