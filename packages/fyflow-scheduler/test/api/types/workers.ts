import { BaseWorker, type TaskWorkerContext, type WorkerInterface, WorkerManager } from 'fyflow-scheduler';

// @ts-expect-error: setup is abstract
export class WithoutSetup extends BaseWorker {
  async teardown() {}
  async run() {}
}

// @ts-expect-error: teardown is abstract
export class WithoutTeardown extends BaseWorker {
  async setup() {}
  async run() {}
}

class Complete extends BaseWorker {
  async setup() {}
  async teardown() {}
  run(_payload: string, context: TaskWorkerContext) {
    context.spawnTask({ id: 'a', workerType: 'b', payload: 1, limitKey: 'k', retryPolicy: { maxRetries: 1 } });
    // @ts-expect-error: a signal cannot be cloned
    context.spawnTask({ id: 'a', workerType: 'b', payload: 1, signal: context.signal });
    // @ts-expect-error: progress is a number
    context.sendProgress('half');
    return [this.config.name, this.workerContext?.workerId];
  }
}

// @ts-expect-error: config is protected
new Complete().config;
// @ts-expect-error: workerContext is protected
new Complete().workerContext;

class Plain implements WorkerInterface {
  constructor(readonly config: { table: string }) {}
  run() {}
}

new WorkerManager(Complete);
new WorkerManager(Plain, { config: { table: 'users' } });
// @ts-expect-error: a worker needs run
new WorkerManager(class {});

interface Settings {
  table: string;
}
declare const settings: Settings;
new WorkerManager(Plain, { config: settings });
