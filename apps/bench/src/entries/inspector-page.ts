// Asks as an open page does, from another process. A browser on the same cores would measure its own drawing.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 500;

process.on('disconnect', () => process.exit());
for (;;) {
  const response = await fetch(`${process.argv[2]}&snapshot`);
  assert.equal(response.status, 200);
  await response.arrayBuffer();
  process.send?.('snapshot');
  await sleep(POLL_MS);
}
