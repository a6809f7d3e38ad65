import { once } from 'node:events';
import { createServer, type RequestOptions, request, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { createInspectorHandler, type InspectorHandlerOptions, serveInspector } from '@fyflow/inspector';
import { FyflowScheduler, WorkerManager } from 'fyflow-scheduler';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';

let scheduler: FyflowScheduler;

beforeEach(() => {
  scheduler = new FyflowScheduler({ echo: WorkerManager.inline((n: number) => n, { maxConcurrentTasks: 8 }) });
});
afterEach(async () => {
  vi.restoreAllMocks();
  vi.useRealTimers();
  await scheduler.shutdown();
});

/** Unlike `fetch`, it can set `Host`. */
async function ask(url: string, options: RequestOptions = {}): Promise<{ status: number; body: string }> {
  const [response] = await once(request(url, options).end(), 'response');
  return { status: response.statusCode, body: await text(response) };
}

async function serve(): Promise<string> {
  const { url, close } = await serveInspector(scheduler);
  onTestFinished(close);
  return url;
}

async function mount(options?: InspectorHandlerOptions) {
  const handler = createInspectorHandler(scheduler, options);
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    handler.close();
    server.close();
  });
  return { handler, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/a/b/?token=${handler.token}` };
}

const statusAs = async (url: string, host: string) => (await ask(url, { headers: { host } })).status;
const runMany = (count: number) => Promise.all(Array.from({ length: count }, (_, n) => scheduler.run('echo', n)));

describe('access', () => {
  test('it binds to loopback, on the port that it is given, and frees that when it closes', async () => {
    const listen = vi.spyOn(Server.prototype, 'listen');
    const first = await serveInspector(scheduler);
    const { address, port } = (listen.mock.contexts[0] as Server).address() as AddressInfo;
    expect(address).toBe('127.0.0.1');
    await expect(serveInspector(scheduler, { port })).rejects.toMatchObject({ code: 'EADDRINUSE' });
    await first.close();
    await first.close();
    const second = await serveInspector(scheduler, { port });
    onTestFinished(second.close);
    expect(new URL(second.url).port).toBe(String(port));
    expect((await ask(first.url)).status, 'the token is new').toBe(403);
  });

  test('the page and its data need the whole token', async () => {
    const url = await serve();
    expect(url).toMatch(/token=[\w-]{32}$/);
    const wrong = [url.replace(/token=.*/, ''), url.slice(0, -1), `${url}x`, `${url.slice(0, -1)}%C3%A9`];
    for (const address of wrong)
      for (const part of ['', '&snapshot']) expect((await ask(address + part)).status).toBe(403);
  });

  test('Host has to be a loopback name, or one that the user lists', async () => {
    const own = await serve();
    for (const host of ['localhost:7070', '[::1]:1', 'LOCALHOST']) expect(await statusAs(own, host), host).toBe(200);
    for (const host of ['other.test', 'localhost.other.test', 'other.test@localhost'])
      expect(await statusAs(`${own}&snapshot`, host), host).toBe(403);

    expect(await statusAs((await mount()).url, 'admin.test')).toBe(403);
    const { url } = await mount({ allowedHosts: ['Admin.test'] });
    expect([await statusAs(url, 'admin.test:8443'), await statusAs(url, 'localhost')]).toEqual([200, 403]);
  });

  test("it is read-only: it takes no other method, and leaves the program's metrics alone", async () => {
    const url = await serve();
    for (const method of ['POST', 'PUT', 'PATCH', 'DELETE']) expect((await ask(url, { method })).status).toBe(405);
    await runMany(5);
    await ask(`${url}&snapshot`);
    expect(scheduler.getMetrics().echo.runMs.count).toBe(5);
  });

  test('a scheduler that throws gives 500, and a closed handler 410', async () => {
    const { handler, url } = await mount();
    vi.spyOn(scheduler, 'inspect').mockImplementation(() => {
      throw new Error('bad group');
    });
    expect(await ask(`${url}&snapshot`)).toEqual({ status: 500, body: 'The scheduler could not be read: bad group' });
    handler.close();
    expect((await ask(url)).status).toBe(410);
  });

  test('mistakes are refused by name', async () => {
    await expect(serveInspector({} as never)).rejects.toThrow('must be a FyflowScheduler');
    await expect(serveInspector(scheduler, { port: 70_000 })).rejects.toThrow('port must be');
    await expect(serveInspector(scheduler, { host: 'x' } as never)).rejects.toThrow('Unknown serveInspector option');
    for (const allowedHosts of [[], ['https://admin.test'], ['admin.test:80'], ['*']])
      expect(() => createInspectorHandler(scheduler, { allowedHosts })).toThrow(/allowedHosts.* must be/);
  });
});

// What keeps the cost low. `pnpm bench inspector` measures the cost itself.
describe('cost', () => {
  let url: string;
  beforeEach(async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'] });
    url = await serve();
  });

  async function outcomesAfter(ms: number): Promise<string[]> {
    vi.advanceTimersByTime(ms);
    return JSON.parse((await ask(`${url}&snapshot`)).body).runs.map(({ outcome }) => outcome);
  }

  test('it records nothing and has no timer before a page opens, or after it has gone', async () => {
    const inspect = vi.spyOn(scheduler, 'inspect');
    expect(vi.getTimerCount()).toBe(0);
    await runMany(3);
    expect(inspect).not.toHaveBeenCalled();
    expect(await outcomesAfter(0)).toEqual([]);
    await runMany(2);
    expect(await outcomesAfter(500)).toEqual(['done', 'done']);

    vi.advanceTimersByTime(600_000);
    expect(vi.getTimerCount()).toBe(0);
    expect(inspect).toHaveBeenCalledTimes(2);
    await runMany(3);
    expect(await outcomesAfter(0)).toEqual([]);
  });

  test('it stops recording single runs in a burst, and starts again after it', async () => {
    await outcomesAfter(0);
    await runMany(300);
    expect(await outcomesAfter(500)).toEqual(['many']);
    await runMany(1);
    expect(await outcomesAfter(500)).toEqual(['many', 'many']);
    await runMany(1);
    expect(await outcomesAfter(500)).toEqual(['many', 'many', 'done']);
  });

  test('slow snapshots take under 2% of the time, however many pages ask', async () => {
    const snapshotMs = 20;
    const inspection = scheduler.inspect();
    const inspect = vi.spyOn(scheduler, 'inspect').mockImplementation(() => {
      vi.advanceTimersByTime(snapshotMs);
      return inspection;
    });
    const start = performance.now();
    for (let n = 0; n < 120; n++) await outcomesAfter(125);
    expect(inspect.mock.calls.length).toBeGreaterThan(5);
    expect((inspect.mock.calls.length * snapshotMs) / (performance.now() - start)).toBeLessThan(0.02);
  });
});
