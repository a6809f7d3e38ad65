import { ThreadWorker } from 'poolifier';
import { chosenJob } from '../work/jobs.ts';

export default new ThreadWorker<unknown, unknown>(chosenJob());
