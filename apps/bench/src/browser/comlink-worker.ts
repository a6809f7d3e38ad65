import { expose } from 'comlink';
import { noop } from './noop.ts';

expose(noop);
