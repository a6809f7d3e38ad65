import { POLL_MS, type Snapshot } from '../snapshot.ts';

export type News = { snapshot: Snapshot } | { trouble: string };

const TIMEOUT_MS = 3000;

async function ask(): Promise<News> {
  const url = new URL(location.href);
  url.searchParams.set('snapshot', '');
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.ok) return { snapshot: await response.json() };
    if (response.status === 403) return { trouble: 'The token is refused. A process that restarts has a new one.' };
    return { trouble: `The server answers ${response.status}: ${(await response.text()).slice(0, 200)}` };
  } catch (error) {
    const isLate = error instanceof DOMException && ['TimeoutError', 'AbortError'].includes(error.name);
    return { trouble: isLate ? 'It does not answer. Its event loop may be blocked.' : 'It cannot be reached.' };
  }
}

/** Asks for as long as the page lives. A hidden page does not ask, and so costs the process nothing. */
export async function poll(onNews: (news: News) => void): Promise<void> {
  if (!document.hidden) onNews(await ask());
  setTimeout(poll, POLL_MS, onNews);
}
