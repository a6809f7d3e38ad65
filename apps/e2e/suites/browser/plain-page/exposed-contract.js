import ContractWorker from './contract/worker.js';
import { expose } from './node_modules/fyflow-scheduler/dist/standalone/worker.js';

expose(ContractWorker);
