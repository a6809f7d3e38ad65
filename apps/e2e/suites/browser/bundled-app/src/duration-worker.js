import { BaseWorker, expose } from 'fyflow-scheduler/worker';
import ms from 'ms';

export default class DurationWorker extends BaseWorker {
  run(text) {
    return { ms: ms(text), inWorker: typeof document === 'undefined' };
  }
}

expose(DurationWorker);
