import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { parseLines, recipe, serve } from './support.ts';

const GIGABYTES = { speech: 6, chat: 20 };
const TURN_MS = 1000;
/** With this many tasks of this length, either model has work for more than two turns on two GPUs. */
const JOBS_EACH = 250;
const INFER_MS = 20;

/** Runs the jobs against a server that knows what each GPU holds, checks what must always hold, and returns its log. */
async function infer(models: string[], MEMORY_GB: number) {
  const loaded = new Map<string, string>();
  const [faults, loads, served] = [[], [], []];
  const SERVER = await serve(async (request, response) => {
    const { model, gpu, input } = (await json(request)) as any;
    if (request.url === '/load') {
      if (loaded.has(gpu)) faults.push(`${gpu} was granted twice`);
      loaded.set(gpu, model);
      loads.push(`${model} ${gpu}`);
      const used = [...loaded.values()].reduce((sum, name) => sum + GIGABYTES[name], 0);
      if (used > MEMORY_GB) faults.push(`${used} GB were in use`);
    }
    await sleep(request.url === '/infer' ? INFER_MS : 200);
    if (loaded.get(gpu) !== model) faults.push(`${request.url} found no ${model} on ${gpu}`);
    if (request.url === '/infer') served.push(model);
    if (request.url === '/unload') loaded.delete(gpu);
    response.end(`${model} of ${input}`);
  });

  const jobs = models.flatMap((model) => Array.from({ length: JOBS_EACH }, (_, input) => ({ model, input })));
  const { folder, run } = recipe('docs/recipes/model-pools.md');
  writeFileSync(join(folder, 'jobs.json'), JSON.stringify(jobs));
  const { exitCode, stdout, stderr } = await run(['infer.js', 'jobs.json'], { SERVER, MEMORY_GB, TURN_MS });

  expect([exitCode, stderr, faults, loaded.size]).toEqual([0, '', [], 0]);
  expect(new Set(parseLines(stdout))).toEqual(
    new Set(jobs.map((job) => ({ ...job, output: `${job.model} of ${job.input}` }))),
  );
  expect(served).toHaveLength(jobs.length);
  return { loads, served };
}

test('a model that is alone loads once on each GPU', async () => {
  const { loads } = await infer(['speech'], 24);
  expect(loads.sort()).toEqual(['speech gpu0', 'speech gpu1']);
});

test('models that do not fit together take turns, each of many tasks', async () => {
  const { loads, served } = await infer(['speech', 'chat'], 24);
  const turns = served.filter((model, index) => model !== served[index - 1]);
  expect(turns.length, 'neither waits for the other to run out of work').toBeGreaterThanOrEqual(4);
  expect(loads.length).toBeLessThan(served.length / 10);
});

test('models that fit together work side by side, and neither is loaded again', async () => {
  const { loads, served } = await infer(['speech', 'chat'], 32);
  expect(served.indexOf('chat')).toBeLessThan(served.lastIndexOf('speech'));
  expect(served.indexOf('speech')).toBeLessThan(served.lastIndexOf('chat'));
  expect(loads.length).toBeLessThanOrEqual(3);
});
