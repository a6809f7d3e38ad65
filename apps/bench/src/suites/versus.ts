import type { Driver } from '../drivers/driver.ts';
import type { Row } from '../harness/suite.ts';
import { throughput, throughputs } from '../measures/throughput.ts';
import type { Workload } from '../work/workloads.ts';

/** The usual row: our throughput must be `ratio` times that of the best rival on the same work. */
export function versus(
  name: string,
  work: Workload,
  ours: Driver,
  rivals: Driver[],
  ratio: number,
  beside: Driver[] = [],
): Row {
  return {
    name,
    ours: throughput(work, ours),
    rivals: throughputs(work, rivals),
    beside: throughputs(work, beside),
    target: { ratio },
  };
}
