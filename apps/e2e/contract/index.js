// What every kind of worker must do alike. Plain JavaScript that imports no package, so that a page can load it too.
import { cancellation } from './cases/cancellation.js';
import { children } from './cases/children.js';
import { control } from './cases/control.js';
import { deaths } from './cases/deaths.js';
import { lifecycle } from './cases/lifecycle.js';
import { modules } from './cases/modules.js';
import { pinning } from './cases/pinning.js';
import { sendAhead } from './cases/send-ahead.js';
import { streams } from './cases/streams.js';
import { tasks } from './cases/tasks.js';
import { values } from './cases/values.js';
import { Trial } from './trial.js';

export { CAPABILITIES } from './capabilities.js';
export { WORKER_URL } from './trial.js';

const CASE_TIME_LIMIT_MS = 25_000;

const CASES = {
  ...tasks,
  ...values,
  ...lifecycle,
  ...deaths,
  ...cancellation,
  ...control,
  ...sendAhead,
  ...modules,
  ...streams,
  ...children,
  ...pinning,
};

export const CASE_NAMES = Object.keys(CASES);

/**
 * @typedef {object} Subject
 * @property {object} fyflow The library.
 * @property {string} libraryUrl Where a worker can import the library's errors from.
 * @property {object} can One of `CAPABILITIES`.
 * @property {(url: string, options: object) => object} createPool
 * @property {(url: string, options: object) => object} createModulePool
 */

/** Rejects if the subject fails the case, or has not ended it in time. */
export async function runCase(name, /** @type {Subject} */ subject) {
  const trial = new Trial(subject);
  let timer;
  const overdue = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`No outcome: ${trial.describe()}`)), CASE_TIME_LIMIT_MS);
  });
  try {
    await Promise.race([CASES[name](trial).finally(() => trial.end()), overdue]);
  } finally {
    clearTimeout(timer);
  }
}

/** Runs every case in turn, for a runtime without a test runner. `failure` is text, and absent on a pass. */
export async function runContract(/** @type {Subject} */ subject) {
  const outcomes = [];
  for (const name of CASE_NAMES) {
    await runCase(name, subject).then(
      () => outcomes.push({ name }),
      (error) => outcomes.push({ name, failure: `${error}\n${error?.stack}` }),
    );
  }
  return outcomes;
}
