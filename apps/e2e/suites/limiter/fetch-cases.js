// What limit.fetch does on any platform. Each case returns what it saw. `url(plan)` is a fresh address that answers as the plan says.
const outcome = (promise) =>
  promise.then(
    ({ status }) => status,
    (error) => error?.name ?? error,
  );
const turn = (limit, isTrue) =>
  new Promise(function check(resolve) {
    if (isTrue(limit.scheduler.stats)) resolve(true);
    else setTimeout(check, 1, resolve);
  });
const post = (body) => ({ method: 'POST', body });

export const CASES = {
  async 'gives the response as fetch would'({ createLimiter }, url) {
    const address = url(['302', '201']);
    const response = await createLimiter(1).fetch(new URL(address));
    const copy = response.clone();
    const { status, ok, redirected, headers } = copy;
    return [
      [
        status,
        ok,
        redirected,
        copy.url === `${address}&moved`,
        headers.get('x-try'),
        (await response.blob()).type,
        await copy.json(),
      ],
      [201, true, true, true, '2', 'application/json', { method: 'GET', body: '', tries: 2 }],
    ];
  },
  async 'holds its place while a reply streams'({ createLimiter }, url) {
    const limit = createLimiter(1);
    const address = url(['stream', 'end the stream']);
    const reader = (await limit.fetch(address)).body.getReader();
    const first = new TextDecoder().decode((await reader.read()).value);
    const pending = reader.read();
    const next = limit.fetch(url(['200']));
    await fetch(url(['slow']));
    const { queued } = limit.scheduler.stats;
    await fetch(address);
    await pending;
    return [
      [first, queued, await outcome(next)],
      ['first', 1, 200],
    ];
  },
  async 'is not held by a small body that nobody reads, by none, or by one that is cancelled'({ createLimiter }, url) {
    const { fetch } = createLimiter({ concurrency: 1, queueTimeoutMs: 900 });
    const unread = await fetch(url(['200']));
    await fetch(url(['204']));
    await (await fetch(url(['stream']))).body.cancel();
    return [
      [await outcome(fetch(url(['200']))), (await unread.json()).tries],
      [200, 1],
    ];
  },
  async 'gives up the place of a long body that nobody reads, which can still be read'({ createLimiter }, url) {
    const { fetch } = createLimiter(1);
    const [large] = await Promise.all([fetch(url(['large'])), fetch(url(['stream'])), fetch(url(['200']))]);
    return [(await large.arrayBuffer()).byteLength, 5_000_000];
  },
  async 'fails the reader of a body that breaks off, and goes on'({ createLimiter }, url) {
    const { fetch } = createLimiter(1);
    const broken = fetch(url(['break'])).then((response) => response.text());
    return [
      [await outcome(broken), await outcome(fetch(url(['200'])))],
      ['TypeError', 200],
    ];
  },
  async 'rejects with the reason of an abort: before, while it waits, and in the body'({ createLimiter }, url) {
    const limit = createLimiter(1);
    const abort = new AbortController();
    const { signal } = abort;
    const text = (await limit.fetch(url(['stream']), { signal })).text();
    const waiting = limit.fetch(new Request(url(['200']), { signal }));
    abort.abort(new RangeError());
    const errors = await Promise.all([waiting, limit.fetch(url(['200']), { signal })].map(outcome));
    return [
      [errors, (await outcome(text)) !== undefined, await turn(limit, ({ running }) => running === 0)],
      [['RangeError', 'RangeError'], true, true],
    ];
  },
  async 'sends any body again after a refusal, as it was at the call'({ createLimiter }, url) {
    const { fetch } = createLimiter();
    const bytes = new TextEncoder().encode('a=1');
    const calls = [
      fetch(url(['429', '200']), post('a=1')),
      fetch(url(['503 retry', '200']), post(bytes)),
      fetch(url(['429', '200']), post(new URLSearchParams({ a: 1 }))),
      fetch(new Request(url(['429', '200']), post('a=1'))),
      fetch(new Request(url(['429', '200']), post('other')), { body: new Blob(['a=1']) }),
    ];
    bytes.fill(0);
    const replies = await Promise.all(calls.map(async (call) => (await call).json()));
    return [replies, calls.map(() => ({ method: 'POST', body: 'a=1', tries: 2 }))];
  },
  async 'takes options that are inherited, as those of a Request are'({ createLimiter }, url) {
    const { fetch } = createLimiter();
    const inits = [Object.create(post('a=1')), new Request(url(['200']), { method: 'POST' })];
    const replies = await Promise.all(inits.map(async (init) => (await fetch(url(['200']), init)).json()));
    return [replies, ['a=1', ''].map((body) => ({ method: 'POST', body, tries: 1 }))];
  },
  async 'sends a stream once, or fails as fetch does'({ createLimiter }, url) {
    const send = (fetch) => outcome(fetch(url(['429', '200']), { ...post(new Blob(['a']).stream()), duplex: 'half' }));
    return [await send(createLimiter().fetch), await send(fetch)];
  },
  async 'gives the last response when it stops trying, or when waiting cannot help'({ createLimiter }, url) {
    const { fetch } = createLimiter({ retryPolicy: { maxDeferrals: 2, maxRetries: 3 } });
    const plans = [['429'], ['no credit'], ['429 for a day'], ['503'], ['500']];
    const replies = await Promise.all(plans.map(async (plan) => (await (await fetch(url(plan))).json()).tries));
    return [replies, [3, 1, 1, 1, 1]];
  },
  async 'repeats no request that may have taken effect'({ createLimiter }, url) {
    const { fetch } = createLimiter({ timeoutMs: 200, retryPolicy: { maxRetries: 1 } });
    const calls = [
      fetch(url(['303', '429', '200']), post('a')),
      fetch(url(['hang', '200']), post('b')),
      fetch(url(['hang', '200']), { cache: 'no-store' }),
    ];
    return [await Promise.all(calls.map(outcome)), [429, 'TimeoutError', 200]];
  },
  async 'rejects what fetch rejects'({ createLimiter }) {
    return [await outcome(createLimiter().fetch('http://')), 'TypeError'];
  },
};
