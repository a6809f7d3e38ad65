import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { fullestWindow, parseLines, recipe, serve } from './support.ts';

const PAGE = 'docs/recipes/crawler.md';
const PER_SECOND = 20;
const CRAWL_DELAY_MS = 200;

/** A site on a loopback port of its own, which logs each request and counts those under way. */
async function site(reply: (path: string, response: ServerResponse) => unknown) {
  const log = { origin: '', requests: [] as { path: string; at: number }[], open: 0, mostOpen: 0 };
  log.origin = await serve(async ({ url: path }, response) => {
    log.requests.push({ path, at: performance.now() });
    log.mostOpen = Math.max(log.mostOpen, ++log.open);
    await reply(path, response);
    log.open--;
  });
  return log;
}

function sendPage(response: ServerResponse, title: string, links: string[] = []) {
  const anchors = links.map((href) => `<a href="${href}">link</a>`).join('');
  response.writeHead(200, { 'content-type': 'text/html' }).end(`<title>${title}</title>${anchors}`);
}

const pathsOf = ({ requests }) => requests.map(({ path }) => path).sort();

test('5,000 pages on 50 sites are fetched once each, within every limit, and no troubled site delays another', async () => {
  const [THROTTLED, HANGING] = [0, 1];
  const hasDelay = (index: number) => index >= 45;
  const pagesOf = (index: number) => Array.from({ length: hasDelay(index) ? 28 : 108 }, (_, n) => `/${n}`);

  // The two troubled sites stay so until every page of the others has been served.
  let healthyLeft = 5000 - 2 * 108;
  let recover: () => void;
  const recovered = new Promise<void>((resolve) => {
    recover = resolve;
  });
  const refusals: { path: string; at: number }[] = [];
  let hung = 0;

  const sites = await Promise.all(
    Array.from({ length: 50 }, (_, index) =>
      site(async (path, response) => {
        if (path === '/robots.txt') {
          if (index % 10 === 2) return response.writeHead(404).end();
          return response.end(
            `User-agent: *\nDisallow: /private\n${hasDelay(index) ? `Crawl-delay: ${CRAWL_DELAY_MS / 1000}` : ''}`,
          );
        }
        if (index === THROTTLED && path !== '/0' && healthyLeft > 0) {
          refusals.push({ path, at: performance.now() });
          return response.writeHead(429, { 'retry-after': '2' }).end();
        }
        if (index === HANGING && path !== '/0' && healthyLeft > 0) {
          hung++;
          await recovered;
        }
        // Long enough for requests to overlap, so that a third one would be seen.
        await sleep(5);
        const next = sites[(index + 1) % 50].origin;
        const links = ['/0#top', `${next}/0`, ...(index % 10 === 2 ? [] : ['/private'])];
        const own = pagesOf(index);
        sendPage(response, `${index}${path}`, [...links, ...(path === '/0' ? own : [own[Number(path.slice(1)) >> 1]])]);
        if (index > HANGING && --healthyLeft === 0) recover();
      }),
    ),
  );

  const seeds = sites.map(({ origin }) => `${origin}/0`);
  const { exitCode, stdout, stderr } = await recipe(PAGE).run(['crawl.js', ...seeds], {
    PER_SECOND,
    TIMEOUT_MS: 170_000,
  });
  expect([exitCode, stderr]).toEqual([0, '']);
  const pages = sites.flatMap(({ origin }, index) => pagesOf(index).map((path) => `${origin}${path} ${index}${path}`));
  expect(pages).toHaveLength(5000);
  expect(
    parseLines(stdout)
      .map(({ url, title }) => `${url} ${title}`)
      .sort(),
  ).toEqual(pages.sort());

  for (const [index, log] of sites.entries()) {
    const repeats = index === THROTTLED ? refusals.map(({ path }) => path) : [];
    expect(log.requests[0].path).toBe('/robots.txt');
    expect(pathsOf(log)).toEqual(['/robots.txt', ...pagesOf(index), ...repeats].sort());
    expect(fullestWindow(log.requests, 1000)).toBeLessThanOrEqual(PER_SECOND);
    expect(log.mostOpen).toBeLessThanOrEqual(2);
    if (hasDelay(index)) expect(fullestWindow(log.requests, CRAWL_DELAY_MS)).toBe(1);
  }

  expect(hung).toBe(2);
  expect(refusals.length).toBeGreaterThan(0);
  const during = ({ requests }, from: number) => requests.filter(({ at }) => at > from && at < from + 2000).length;
  for (const { at } of refusals) {
    // The other connection may have a request on its way, and one more if its last reply overtakes the 429.
    expect(during(sites[THROTTLED], at)).toBeLessThanOrEqual(2);
  }
  const elsewhere = refusals.map(({ at }) => sites.slice(2).reduce((sum, log) => sum + during(log, at), 0));
  expect(Math.max(...elsewhere), 'a pause of all sites would let only the 64 under way arrive').toBeGreaterThan(2 * 64);
});

test('a page that hangs for good is aborted, tried twice more and reported, and the crawl ends', async () => {
  const log = await site((path, response) => {
    if (path === '/hangs') return new Promise((resolve) => response.on('close', resolve));
    sendPage(response, path, ['/hangs', '/fine']);
  });
  const { exitCode, stdout, stderr } = await recipe(PAGE).run(['crawl.js', `${log.origin}/`], {
    PER_SECOND,
    TIMEOUT_MS: 2000,
  });
  expect([exitCode, parseLines(stdout).map(({ title }) => title)]).toEqual([0, ['/', '/fine']]);
  expect(stderr).toMatch(/\/hangs: .*timeoutMs/);
  expect(pathsOf(log)).toEqual(['/', '/fine', '/hangs', '/hangs', '/hangs', '/robots.txt']);
  expect(log.mostOpen).toBeLessThanOrEqual(2);
});

test('it stays on its seeds through links and redirects, and off a site whose robots.txt it cannot read', async () => {
  const outside = await site((path, response) => sendPage(response, path));
  const broken = await site((_, response) => response.writeHead(500).end());
  const moved = await site((_, response) =>
    response.writeHead(301, { location: `${outside.origin}/robots.txt` }).end(),
  );
  const redirects = { '/away': `${outside.origin}/redirected`, '/old': '/new' };
  const home = await site((path, response) => {
    if (path in redirects) return response.writeHead(302, { location: redirects[path] }).end();
    sendPage(response, path, [
      '/away',
      '/old',
      `${outside.origin}/linked`,
      `${broken.origin}/linked`,
      'data:,text',
      'http://',
    ]);
  });
  const seeds = [home, broken, moved].map(({ origin }) => `${origin}/`);
  const { exitCode, stdout, stderr } = await recipe(PAGE).run(['crawl.js', ...seeds], { PER_SECOND });
  expect([exitCode, parseLines(stdout).map(({ title }) => title)]).toEqual([0, ['/', '/new']]);
  expect(stderr.split('\n').sort()).toEqual(
    [`${broken.origin}/robots.txt: HTTP 500`, `${moved.origin}/robots.txt: It redirects`].sort(),
  );
  expect(pathsOf(outside)).toEqual([]);
  expect(new Set([...pathsOf(broken), ...pathsOf(moved)])).toEqual(new Set(['/robots.txt']));
});
