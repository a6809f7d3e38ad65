import workerpool from 'workerpool';
import { noop } from './noop.ts';

workerpool.worker({ job: noop });
