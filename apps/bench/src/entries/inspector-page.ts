// Asks as an open page does, from another process. A browser on the same cores would measure its own drawing.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 500;

process.on('disconnect', () => process.exit());
for (;;) {
  // Not `fetch`, which would spend the first seconds compiling its parser.
  const [response] = await once(get(`${process.argv[2]}&snapshot`), 'response');
  assert.equal(response.statusCode, 200);
  await once(response.resume(), 'end');
  process.send?.('snapshot');
  await sleep(POLL_MS);
}
