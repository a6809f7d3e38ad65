import { FyflowScheduler, WorkerManager } from 'fyflow-scheduler';
import { exactly } from './exactly.ts';

const scheduler = new FyflowScheduler({ count: WorkerManager.inline((text: string) => text.length) });

exactly<Promise<string>>()(scheduler.run('count', 'a'));
exactly<number>()(JSON.parse('1'));
// @ts-expect-error: the call is right, so this line is the third error
scheduler.run('count', 'a');
