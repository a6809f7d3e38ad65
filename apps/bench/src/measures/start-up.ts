import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import type { Driver } from '../drivers/driver.ts';
import { compiled } from '../harness/compiled.ts';
import type { Contestant } from '../harness/suite.ts';

export const firstResult = ({ name }: Driver): Contestant => ({
  work: 'process start to first result',
  name,
  unit: 'ms',
  async measure() {
    const args = [
      ...process.execArgv.filter((flag) => flag.startsWith('--cpu-prof')),
      compiled('first-result.js'),
      name,
    ];
    const { ms, result } = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
    assert.deepEqual(result, { n: 7 });
    return { value: ms };
  },
});

export const importTime = (name: string): Contestant => ({
  work: 'import, in a new process',
  name,
  unit: 'ms',
  async measure() {
    return { value: Number(execFileSync(process.execPath, [compiled('import-time.js'), name], { encoding: 'utf8' })) };
  },
});
