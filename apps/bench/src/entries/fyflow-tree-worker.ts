import { spawnChildren } from '../work/spawn-children.ts';

export default class TreeWorker {
  run = spawnChildren;
}
