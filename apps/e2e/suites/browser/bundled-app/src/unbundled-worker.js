import { BaseWorker } from 'fyflow-scheduler/worker';

export default class UnbundledWorker extends BaseWorker {
  run(text) {
    return text;
  }
}
