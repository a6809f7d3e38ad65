// The first code of every thread that is started from a URL. The build inlines it into the package as a string.
import { threads } from '../builtin.ts';
import { loadWorker } from '../load-worker.ts';
import { serve } from './serve.ts';
import { registerTsx } from './tsx.ts';

serve(threads().workerData.port, async (url) => {
  await registerTsx();
  return loadWorker(url);
});
