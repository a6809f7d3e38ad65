import type { Suite } from '../harness/suite.ts';
import { basics } from './basics.ts';
import { browser } from './browser.ts';
import { bullmq } from './bullmq.ts';
import { cold } from './cold.ts';
import { control } from './control.ts';
import { features } from './features.ts';
import { inlineSuite } from './inline.ts';
import { inspect } from './inspect.ts';
import { inspector } from './inspector.ts';
import { lengths } from './lengths.ts';
import { limits } from './limits.ts';
import { limiter, quotas } from './quotas.ts';
import { real } from './real.ts';
import { runtimes } from './runtimes.ts';
import { shared } from './shared.ts';
import { threads } from './threads.ts';
import { values } from './values.ts';
import { workers } from './workers.ts';

export const suites: Suite[] = [
  basics,
  control,
  inspect,
  limits,
  threads,
  cold,
  lengths,
  values,
  inlineSuite,
  features,
  workers,
  inspector,
  real,
  browser,
  runtimes,
  bullmq,
  shared,
  limiter,
  quotas,
];
