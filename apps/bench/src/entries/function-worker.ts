// For piscina, tinypool and our own modules.
import { chosenJob } from '../work/jobs.ts';

export default chosenJob();
