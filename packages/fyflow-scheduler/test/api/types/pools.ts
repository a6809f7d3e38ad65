import { BaseWorker, FyflowScheduler, type TaskWorkerContext, WorkerManager } from 'fyflow-scheduler';
import { exactly } from './exactly.ts';

declare const url: URL;
declare const isInline: boolean;

interface Report {
  name: string;
  made: Date;
  pages: Buffer[];
  index: Map<string, Buffer>;
  cover?: { image: Buffer | null };
  size: [number, number];
}

class Lookup {
  async run(id: number) {
    return { id, bytes: Buffer.from('row') };
  }
}

class Upper extends BaseWorker {
  setup() {}
  teardown() {}
  async run(text: string) {
    return text.toUpperCase();
  }
}

const scheduler = new FyflowScheduler({
  bytes: new WorkerManager<string, Buffer>(url),
  either: new WorkerManager<string, Buffer>(url, { inline: isInline }),
  report: new WorkerManager<Buffer, Report>(url, { maxThreads: 2 }),
  inlineBytes: new WorkerManager<string, Buffer>(url, { inline: true }),
  lookup: new WorkerManager(Lookup, { maxConcurrentTasks: 8 }),
  upper: new WorkerManager(Upper),
  length: WorkerManager.inline(async (text: string, context) => {
    exactly<TaskWorkerContext>()(context);
    return text.length;
  }),
  bundled: WorkerManager.fromWorker<Lookup>(() => ({})),
});

exactly<Uint8Array>()(await scheduler.run('bytes', 'path'));
exactly<Uint8Array>()(await scheduler.run('either', 'path'));
exactly<Buffer>()(await scheduler.run('inlineBytes', 'path'));
exactly<string>()(await scheduler.run('upper', 'text'));
exactly<number>()(await scheduler.run('length', 'text'));
exactly<Buffer<ArrayBuffer>>()((await scheduler.run('lookup', 1)).bytes);
exactly<Uint8Array>()((await scheduler.run('bundled', 1)).bytes);

const report = await scheduler.run('report', Buffer.from('input'));
exactly<Date>()(report.made);
exactly<Uint8Array[]>()(report.pages);
exactly<Map<string, Uint8Array>>()(report.index);
exactly<Uint8Array | null | undefined>()(report.cover?.image);
exactly<[number, number]>()(report.size);

// @ts-expect-error: the class takes a number
scheduler.run('lookup', 'one');
// @ts-expect-error: the subclass takes a string
scheduler.run('upper', 1);
// @ts-expect-error: the function takes a string
scheduler.run('length', 1);
// @ts-expect-error: the exposed class takes a number
scheduler.run('bundled', 'one');
// @ts-expect-error: a misspelt option
new WorkerManager(url, { maxThread: 2 });

export const annotated: WorkerManager<string, number> = new WorkerManager<string, number>(url);
// @ts-expect-error: the results differ
export const mismatched: WorkerManager<string, string> = annotated;
