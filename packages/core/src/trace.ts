export { recordTrace, type TraceOptions, type TraceRecorder } from './observe/record-trace.ts';
export type { ChromeTrace, TraceEvent } from './observe/trace-format.ts';
