import { type Quota, RetryAfterError, readQuota, type TaskWorkerContext } from '@fyflow/core';
import { afterContinuations, defer, ignore } from '@fyflow/core/support';
import { HeldBody } from './held-body.ts';
import type { LimiterGroups } from './limiter-groups.ts';
import type { CallOptions, LimiterOptions } from './options.ts';
import { SavedRequest } from './saved-request.ts';

type Limit = (fn: (context: TaskWorkerContext) => unknown, options: CallOptions) => Promise<unknown>;

/** A guess at the tokens of a call. The server's reports show by how much it is wrong. */
const USUAL_TOKENS = 256;
const CHARACTERS_PER_TOKEN = 4;
/** A longer word is an image or a file in base64, whose tokens are far fewer than its length suggests. */
const WORD = /([\w+/]{1,4000})[\w+/]*/g;
/** Spreading a quota for a day or a month evenly would keep calls waiting for minutes, with nearly all of it left. */
const LONGEST_PACED_MS = 3_660_000;

/** Each request is one task, which goes on after its response has been handed out, until the body is over. */
export function limitedFetch(
  limit: Limit,
  cancel: (taskId: string) => void,
  groups: LimiterGroups,
  { adaptive, retryPolicy, timeoutMs, store }: LimiterOptions,
): typeof fetch {
  // Taken now, so that the limited one can be put in its place.
  const send = globalThis.fetch;

  function report({ reportQuota }: TaskWorkerContext, response: Response): string[] | undefined {
    if (!adaptive) return undefined;
    const { requests, tokens } = readQuota(response.headers);
    reportQuota('keyRate', toPace(requests));
    reportQuota('keyTokens', toPace(tokens));
    return tokens ? ['keyRate', 'keyTokens'] : ['keyRate'];
  }

  return async (input, init) => {
    const request = new SavedRequest(input, init);
    const answer = defer<Response>();
    let mayRepeat = true;
    let hasFailed = false;
    let refused: Response | undefined;

    async function attempt(context: TaskWorkerContext): Promise<void> {
      // The scheduler runs a task again that has lost its lease.
      if (!mayRepeat) throw new Error('The request was interrupted, and may have taken effect');
      refused?.body?.cancel().catch(ignore);
      refused = undefined;
      mayRepeat = request.isSafe;
      // A signal costs a fifth of a quick request, so the run's own is only used where it is likely to abort.
      const signal =
        timeoutMs || store ? AbortSignal.any([context.signal, request.signal ?? context.signal]) : request.signal;
      const held = new HeldBody();
      const response = held.hold(await request.send(send, signal));
      const blamed = report(context, response);
      if (hasFailed) return held.cancel();
      const { status, headers, redirected } = response;
      if (status === 429 || (status === 503 && headers.has('retry-after'))) {
        await held.over;
        refused = response;
        // What came before a redirect has been done.
        mayRepeat = request.canReplay && (request.isSafe || !redirected);
        const refusal = RetryAfterError.from({ headers, message: held.text }, blamed && { groups: blamed });
        if (!mayRepeat) {
          answer.resolve(response);
          // The refusal pauses the origin. The task must not wait that out, as it would keep the process alive and spend a start.
          const { taskId } = context;
          afterContinuations(() => cancel(taskId));
        }
        throw refusal;
      }
      mayRepeat = false;
      answer.resolve(response);
      await held.over;
    }

    limit(attempt, {
      key: request.origin,
      signal: request.signal,
      workerGroups: groups.ofFetch,
      cost: adaptive ? { keyTokens: tokensOf(request.text) } : undefined,
      retryPolicy: retryPolicy && {
        ...retryPolicy,
        retryIf: (error) => mayRepeat && !(error instanceof RetryAfterError) && (retryPolicy.retryIf?.(error) ?? true),
      },
    }).catch((error) => {
      if (refused && error instanceof RetryAfterError) return answer.resolve(refused);
      hasFailed = true;
      if (mayRepeat) refused?.body?.cancel().catch(ignore);
      answer.reject(error);
    });
    return answer.promise;
  };
}

function tokensOf(body: string): number {
  return USUAL_TOKENS + body.replace(WORD, '$1').length / CHARACTERS_PER_TOKEN;
}

function toPace(quota: Quota | undefined): Quota | undefined {
  return quota && quota.resetMs <= LONGEST_PACED_MS ? quota : undefined;
}
