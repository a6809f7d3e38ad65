import { expose } from 'fyflow-scheduler/worker';
import { Mandelbrot } from './mandelbrot.ts';

expose(Mandelbrot);
