import type { JobData } from '../format/job.ts';

/** A job that this node has locked. */
export interface TakenJob {
  readonly id: string;
  readonly token: string;
  readonly name: string;
  /** Null if it is not JSON. */
  readonly data: JobData | null;
  /** How often it was taken before. */
  readonly starts: number;
  /** How often it was taken over from a silent node. */
  readonly stalls: number;
  /** The line that it was parked in, or nothing. */
  readonly line: string;
}

const FIELDS = 6;

/** Reads the jobs in an answer of `TAKE`, which come after its news. */
export function readJobs(answer: readonly string[], token: string): TakenJob[] {
  const jobs: TakenJob[] = [];
  for (let at = 1; at < answer.length; at += FIELDS) {
    const [id = '', name = '', data = '', starts, stalls, line = ''] = answer.slice(at, at + FIELDS);
    jobs.push({ id, token, name, data: parse(data), starts: Number(starts), stalls: Number(stalls), line });
  }
  return jobs;
}

function parse(data: string): JobData | null {
  try {
    return JSON.parse(data);
  } catch {
    return null;
  }
}
