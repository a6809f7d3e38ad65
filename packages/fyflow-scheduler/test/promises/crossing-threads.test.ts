import * as fyflow from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { inBothModes, record, rejection, start } from '../support/harness.ts';
import { range, taskOf } from '../support/tasks.ts';

inBothModes('a thrown error', ({ inline }) => {
  const thrownBy = (run) => rejection(start(run, { inline }).scheduler.run('work', 0));

  test('keeps its built-in class, name, message, stack, cause and own fields', async () => {
    const { scheduler } = start(
      function throwsDeepInside(kind) {
        const cause = Object.assign(new URIError('inner', { cause: 'root' }), { code: 'E_INNER' });
        throw Object.assign(new globalThis[kind]('outer', { cause }), { status: 503, at: new Date(5) });
      },
      { inline, maxThreads: 1 },
    );
    for (const Kind of [Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError]) {
      const error = await rejection(scheduler.run('work', Kind.name));
      expect([error.constructor, error.name, error.message]).toEqual([Kind, Kind.name, 'outer']);
      expect(error.stack).toContain('throwsDeepInside');
      expect({ ...error }).toEqual({ status: 503, at: new Date(5) });
      expect([error.cause.constructor, error.cause.code, error.cause.cause]).toEqual([URIError, 'E_INNER', 'root']);
    }
  });

  test('keeps the errors of an AggregateError', async () => {
    const error = await thrownBy(() => Promise.any([Promise.reject(new RangeError('one')), Promise.reject('two')]));
    expect(error).toBeInstanceOf(AggregateError);
    expect(error.errors).toStrictEqual([new RangeError('one'), 'two']);
  });

  test("of the user's own class keeps its name, its fields and its built-in ancestor", async () => {
    const error = await thrownBy(() => {
      class HttpError extends TypeError {}
      HttpError.prototype.name = 'HttpError';
      throw Object.assign(new HttpError('gone'), { status: 410 });
    });
    expect(error).toBeInstanceOf(TypeError);
    expect([error.name, error.status]).toEqual(['HttpError', 410]);
  });

  test('of the system keeps its code and path', async () => {
    const error = await thrownBy(() => process.getBuiltinModule('fs').promises.readFile('absent-file'));
    expect(error).toMatchObject({ code: 'ENOENT', syscall: 'open', path: expect.stringContaining('absent-file') });
  });

  test('from a vm context keeps its message and own fields', async () => {
    const error = await thrownBy(() =>
      process.getBuiltinModule('vm').runInNewContext('throw Object.assign(new TypeError("sandboxed"), { line: 7 })'),
    );
    expect([error.name, error.message, error.line]).toEqual(['TypeError', 'sandboxed', 7]);
  });

  test('from an aborted signal is still a DOMException', async () => {
    const error = await thrownBy(() => AbortSignal.abort().throwIfAborted());
    expect(error).toBeInstanceOf(DOMException);
    expect([error.name, error.code]).toEqual(['AbortError', 20]);
  });

  test('of our own classes passes instanceof, and only for its own class', async () => {
    const names = ['Cancelled', 'QueueFull', 'Shutdown', 'Timeout', 'WorkerCrash', 'WorkerTermination'].map(
      (name) => `${name}Error`,
    );
    const exported = { ...fyflow };
    // As text, since the test's own import of the library would be rewritten.
    const { scheduler } = start('(name) => Promise.reject(new fyflow[name]("ours")) /* imports fyflow. */', {
      inline,
      maxThreads: 1,
    });
    for (const name of names) {
      const error = await rejection(scheduler.run('work', name));
      expect(names.filter((other) => error instanceof exported[other])).toEqual([name]);
      expect([error instanceof Error, error.name, error.message]).toEqual([true, name, 'ours']);
    }
  });

  test('that holds a cycle, a socket and a function arrives with all that can be cloned', async () => {
    const error = await thrownBy(() => {
      const socket = new (process.getBuiltinModule('net').Socket)();
      const error = new Error('request failed');
      const request = { url: '/a', socket, retry() {}, error, tags: [Symbol('s'), 'kept'] };
      throw Object.assign(error, { cause: error, request, status: 502, pending: Promise.resolve(), toJSON() {} });
    });
    expect([error.message, error.status, error.request.url]).toEqual(['request failed', 502, '/a']);
    expect(error.request.tags[1]).toBe('kept');
    expect(error.cause).toBe(error);
    expect(error.request.error).toBe(error);
  });

  test('that holds an instance with one function in it keeps the rest of that instance', async () => {
    const error = await thrownBy(() => {
      const response = Object.assign(new (class Response {})(), { status: 404, body: 'no such user', parse() {} });
      throw Object.assign(new Error('request failed'), { response });
    });
    expect(error.response).toMatchObject({ status: 404, body: 'no such user' });
  });
});

test("an SDK's error from a thread is named after its class, and keeps its headers", async () => {
  const { scheduler } = start(() => {
    class APIError extends Error {}
    class RateLimitError extends APIError {}
    const headers = new Headers([
      ['Retry-After', '7'],
      ['Set-Cookie', 'a=1'],
      ['Set-Cookie', 'b=2'],
    ]);
    const cause = Object.assign(new (class SocketError extends TypeError {})(), { response: { headers } });
    throw Object.assign(new RateLimitError('429', { cause }), { status: 429, headers });
  });
  const error = await rejection(scheduler.run('work', 0));
  expect([error.name, error.cause.name, error.status]).toEqual(['RateLimitError', 'SocketError', 429]);
  expect(error.cause).toBeInstanceOf(TypeError);
  expect([error.headers.get('retry-after'), error.headers.getSetCookie()]).toEqual(['7', ['a=1', 'b=2']]);
  expect(error.cause.response.headers).toBe(error.headers);
});

describe('a value that cannot cross to or from a thread', () => {
  test.each([
    ['a function', { callback() {} }],
    ['a symbol', [Symbol('s')]],
    ['a promise', { nested: { pending: Promise.resolve() } }],
    ['a chain deeper than the stack', range(100_000).reduce((next) => ({ next }), {})],
  ])('%s in a payload fails that task alone, and frees its group', async (_, payload) => {
    const one = new fyflow.ConcurrentLimitGroup(1);
    const { scheduler, pool } = start((n) => n, { maxThreads: 1, groups: ['one'] }, { one });
    const deaths = record(pool, 'worker.failed');
    const [bad, good] = scheduler.addTasks([taskOf('bad', payload), taskOf('good', 1)], { createPromise: true });
    expect((await rejection(bad)).message).toMatch(/payload of task "bad" could not be cloned/);
    expect([await good, deaths]).toEqual([1, []]);
  });

  test('progress details that hold a function fail no other task', async () => {
    const { scheduler, pool } = start((isBad, context) => isBad && context.sendProgress(1, '', { done() {} }), {
      maxThreads: 1,
    });
    const deaths = record(pool, 'worker.failed');
    const [, good] = await Promise.allSettled([scheduler.run('work', true), scheduler.run('work', false)]);
    expect([good, deaths]).toEqual([{ status: 'fulfilled', value: false }, []]);
  });

  test('a spawn whose payload holds a function is reported, and its parent goes on', async () => {
    const { scheduler } = start((_, context) => {
      context.spawnTask({ id: 'child', workerType: 'work', payload: () => {} });
      return 'parent';
    });
    const refused = record(scheduler, 'task.spawn_failed');
    expect(await scheduler.run('work', 0)).toBe('parent');
    expect(refused.map(({ spawnConfig, error }) => [spawnConfig.id, error.name])).toEqual([
      ['child', 'DataCloneError'],
    ]);
  });

  test('a config that holds a function is refused when the pool is made', () => {
    expect(() => start(() => {}, { config: { log() {} } })).toThrow(/config could not be cloned/);
  });

  test('an error from a timer reaches the pool with its class and fields', async () => {
    const { scheduler } = start(
      () =>
        new Promise(() =>
          setTimeout(() => {
            throw Object.assign(new RangeError('late', { cause: 'why' }), { code: 'E_LATE', retry() {} });
          }),
        ),
      { requeueFailedTasks: false },
    );
    const { cause } = await rejection(scheduler.run('work', 0));
    expect(cause).toBeInstanceOf(RangeError);
    expect([cause.message, cause.code, cause.cause]).toEqual(['late', 'E_LATE', 'why']);
  });
});
