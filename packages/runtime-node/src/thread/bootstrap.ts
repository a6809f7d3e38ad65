// The first code of every thread that is started from a URL. The build inlines it into the package as a string.
import { threads } from '../builtin.ts';
import { loadWorker } from '../load-worker.ts';
import { PORT } from './handshake.ts';
import { serve } from './serve.ts';
import { registerTsx } from './tsx.ts';

const { workerData } = threads();
const port = workerData[PORT];
delete workerData[PORT];

serve(port, async (url, isModule) => {
  await registerTsx();
  return loadWorker(url, isModule);
});
