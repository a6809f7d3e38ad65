// 10,000 texts come one by one, 1,000 a second, for an API that takes 5 requests a second of up to 100 texts.
import assert from 'node:assert/strict';
import type { Contestant } from '../harness/suite.ts';
import { inVirtualTime, randomNumbers, sleep } from '../work/virtual-time.ts';

type EmbedAll = (tokens: readonly number[]) => Promise<number[]>;
type Embed = (tokens: number) => Promise<number>;

const TOKENS_PER_SECOND = 24_000;

async function withDataLoader(embedAll: EmbedAll, waitMs: number): Promise<Embed> {
  const [{ default: DataLoader }, { default: PQueue }] = await Promise.all([import('dataloader'), import('p-queue')]);
  const queue = new PQueue({ intervalCap: 5, interval: 1000, strict: true });
  const loader = new DataLoader<number, number>((texts) => queue.add(() => embedAll(texts)), {
    maxBatchSize: 100,
    cache: false,
    batchScheduleFn: (send) => setTimeout(send, waitMs),
  });
  return (tokens) => loader.load(tokens);
}

const CLIENTS: Record<string, (embedAll: EmbedAll) => Promise<Embed>> = {
  async fyflow(embedAll) {
    const { FyflowScheduler, RateLimitGroup, WorkerManager } = await import('fyflow-scheduler');
    const perSecond = (limit: number) => new RateLimitGroup([{ limit, windowMs: 1000 }]);
    const groups = { requests: perSecond(5), tokens: perSecond(TOKENS_PER_SECOND) };
    const embed = WorkerManager.inline((texts: number[]) => embedAll(texts), {
      batch: { maxSize: 100 },
      maxConcurrentTasks: 8,
      groups: Object.keys(groups),
    });
    const scheduler = new FyflowScheduler({ embed }, groups);
    return (tokens) => scheduler.run('embed', tokens, { cost: { tokens } });
  },
  'DataLoader and p-queue, with no token limit': (embedAll) => withDataLoader(embedAll, 0),
  'the same, waiting 20 ms for each batch': (embedAll) => withDataLoader(embedAll, 20),
};

export const embeddingRequests: Contestant[] = Object.entries(CLIENTS).map(([name, open]) => ({
  work: '10,000 embeddings that trickle in',
  name,
  unit: 'requests',
  isSteady: true,
  async measure() {
    let requests = 0;
    const embed = await open(async (texts) => {
      requests++;
      await sleep(100);
      return texts.map((tokens) => -tokens);
    });
    return inVirtualTime(async () => {
      const [random, start] = [randomNumbers(1), Date.now()];
      const calls: Promise<void>[] = [];
      while (calls.length < 10_000) {
        const tokens = 10 + Math.floor(80 * random());
        calls.push(embed(tokens).then((result) => assert.equal(result, -tokens)));
        await sleep(1);
      }
      await Promise.all(calls);
      return { value: requests, note: `${Math.round((Date.now() - start) / 1000)} s` };
    });
  },
}));
