import workerpool from 'workerpool';
import { chosenJob } from '../work/jobs.ts';

workerpool.worker({ job: chosenJob() });
