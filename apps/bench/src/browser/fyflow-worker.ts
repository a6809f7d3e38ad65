import { expose } from 'fyflow-scheduler/worker';
import { noop } from './noop.ts';

expose(
  class {
    run = noop;
  },
);
