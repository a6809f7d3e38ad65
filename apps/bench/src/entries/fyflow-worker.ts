import { chosenJob } from '../work/jobs.ts';

export default class JobWorker {
  run = chosenJob();
}
