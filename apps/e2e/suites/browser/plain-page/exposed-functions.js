import * as functions from './contract/functions.js';
import { expose } from './node_modules/fyflow-scheduler/dist/standalone/worker.js';

expose(functions);
