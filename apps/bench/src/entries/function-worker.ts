// For piscina and tinypool.
import { chosenJob } from '../work/jobs.ts';

export default chosenJob();
