export { observeAttempts, recordTrace } from './api/record-trace.ts';
export type { AttemptObserver, AttemptStart, Enter, ObservedAttempt } from './features/observe/attempt-observer.ts';
export type { TraceOptions, TraceRecorder } from './features/trace/record-trace.ts';
export type { ChromeTrace, TraceEvent } from './features/trace/trace-format.ts';
