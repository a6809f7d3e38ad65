// Runs in the playground's page. It uses each scene as a visitor would, and posts what it saw.

const uncaught = [];
addEventListener('error', (event) => uncaught.push(event.message));
addEventListener('unhandledrejection', (event) => uncaught.push(String(event.reason)));

const text = (id) => document.querySelector(`[data-testid="${id}"]`)?.textContent ?? '';
const log = () => document.querySelector('[role="log"]').textContent;
const button = (name) => [...document.querySelectorAll('button')].find((each) => each.textContent.includes(name));

function until(holds) {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`Never true: ${holds}. The page says: ${document.body.textContent}`)), 30_000);
    const check = () => (holds() ? resolve() : requestAnimationFrame(check));
    check();
  });
}

function visit(name) {
  location.hash = name.toLowerCase();
  return until(() => document.title.startsWith(name));
}

async function tour() {
  await visit('Threads');
  for (let n = 0; n < 9; n++) button('Zoom out').click();
  await until(() => text('threads-time').includes('in all'));
  const tiles = text('tiles');

  await visit('Quotas');
  await until(() => Number(text('crawler-served')) > 0);

  await visit('Adaptive');
  await until(() => Number(text('adaptive-served')) > 0 && Number(text('limit')) < 40);

  await visit('Failure');
  for (const name of ['Crash a worker', 'Hang a task', 'Add a poison task', 'Shut down']) button(name).click();
  await until(() => log().includes('every task has its outcome'));
  return { tiles, log: log(), rejected: text('rejected'), lost: text('lost') };
}

const seen = await tour().catch((error) => ({ error: error.message }));
await fetch('/report', { method: 'POST', body: JSON.stringify({ ...seen, uncaught }) });
