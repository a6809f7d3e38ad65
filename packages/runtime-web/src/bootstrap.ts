// The first code of a worker that was given by URL. The build inlines it into the package as a string.
import { importWorker } from '@fyflow/core/guest';
import { serve } from './serve.ts';

serve((url, isModule) => importWorker(url as string, isModule));
