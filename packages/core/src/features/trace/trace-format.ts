/** One event of Chrome's Trace Event Format. Times are microseconds. */
export interface TraceEvent {
  /** The label that a viewer shows. */
  name: string;
  /** `X` is a span, `C` a counter, and `M` the name of a track or of a group of them. */
  ph: 'X' | 'C' | 'M';
  /** The number of its group of tracks. */
  pid: number;
  /** The number of its track. */
  tid: number;
  /** When it began, in microseconds. */
  ts: number;
  /** How long a span lasted, in microseconds. */
  dur?: number;
  /** The category of a span. */
  cat?: string;
  /** The details that a viewer shows for it. */
  args: Record<string, unknown>;
}

/** A recording in Chrome's Trace Event Format, which Perfetto opens as JSON. */
export interface ChromeTrace {
  /** What was recorded. */
  traceEvents: TraceEvent[];
  /** The unit in which a viewer shows times. */
  displayTimeUnit: 'ms';
  /** Older events that the buffer had no room for. */
  otherData: {
    /** How many events were dropped. */
    droppedEvents: number;
  };
}

/** Something that a worker did. Times are milliseconds. */
export interface Span {
  pool: string;
  workerId: string;
  /** How many runs the worker can have at once. */
  slots: number;
  category: 'task' | 'worker';
  name: string;
  end: number;
  ms: number;
  args: Record<string, unknown>;
}

/** A pool's counts at one moment. */
export interface Sample {
  pool: string;
  end: number;
  args: Record<string, number>;
}

interface Track {
  tid: number;
  /** Where its earliest span so far starts. */
  from: number;
}

const micros = (ms: number): number => Math.round(ms * 1000);

/** Lays records out with a process for each pool and a track for each worker. Runs that overlap get more tracks. */
export function toTraceEvents(records: readonly (Span | Sample)[]): TraceEvent[] {
  const names: TraceEvent[] = [];
  const events: TraceEvent[] = [];
  const pids = new Map<string, number>();
  const tracksByWorker = new Map<string, Track[]>();
  /** An abandoned run has no slot. */
  const extraTracks = new Map<string, number>();
  let tids = 0;

  // Newest first: the host hears of a thread's runs late and in bunches, so each is moved back to end before the next.
  for (const record of [...records].reverse()) {
    const pid = pids.get(record.pool) ?? pids.size + 1;
    if (!pids.has(record.pool))
      names.push({ name: 'process_name', ph: 'M', pid, tid: 0, ts: 0, args: { name: record.pool } });
    pids.set(record.pool, pid);
    if (!('workerId' in record)) {
      events.push({ name: 'tasks', ph: 'C', pid, tid: 0, ts: micros(record.end), args: record.args });
      continue;
    }
    const { workerId, slots, name, category, args } = record;
    const tracks = tracksByWorker.get(workerId) ?? [];
    tracksByWorker.set(workerId, tracks);
    if (args.outcome === 'abandoned') extraTracks.set(workerId, (extraTracks.get(workerId) ?? 0) + 1);
    const end = micros(record.end);
    let track = tracks.find(({ from }) => from >= end);
    if (!track && tracks.length >= slots + (extraTracks.get(workerId) ?? 0))
      track = tracks.reduce((a, b) => (b.from > a.from ? b : a));
    if (!track) {
      track = { tid: ++tids, from: Infinity };
      const label = tracks.push(track) === 1 ? workerId : `${workerId} (${tracks.length})`;
      names.push({ name: 'thread_name', ph: 'M', pid, tid: track.tid, ts: 0, args: { name: label } });
    }
    const dur = micros(record.ms);
    track.from = Math.min(track.from, end) - dur;
    events.push({ name, cat: category, ph: 'X', pid, tid: track.tid, ts: track.from, dur, args });
  }
  return [...names, ...events.reverse()];
}
