import { formatCount } from '@fyflow/panels';
import { useState } from 'preact/hooks';
import { Dashboard } from '../panels/dashboard.tsx';
import { useScene } from '../scene.ts';
import { POOL_OPTIONS, Workshop } from './workshop.ts';

const CODE = `const primes = WorkerManager.fromWorker(createWorker, {
  maxThreads: ${POOL_OPTIONS.maxThreads},
  timeoutMs: ${POOL_OPTIONS.timeoutMs},    // a task that hangs is stopped,
  cancelGraceMs: ${POOL_OPTIONS.cancelGraceMs}, // and its thread is replaced
  retryPolicy: { maxRetries: ${POOL_OPTIONS.retryPolicy.maxRetries} },
});
const scheduler = new FyflowScheduler({ primes });

// A dead worker's task goes back in the queue. One that
// kills three workers rejects with WorkerCrashError.
const count = await scheduler.run('primes', job);

scheduler.pause();
scheduler.resume();

// Finishes all that was accepted, then ends the workers.
await scheduler.shutdown();`;

function WorkshopView({ onRestart }: { onRestart: () => void }) {
  const [workshop, refresh] = useScene(() => new Workshop());
  const [poisonName, setPoisonName] = useState('poison');
  const { state, books, inHand, lost, log } = workshop;
  const isClosing = state === 'draining' || state === 'closed';
  const actions: [label: string, action: () => void, isHarmful?: boolean][] = [
    ['Crash a worker', () => workshop.inject('crash'), true],
    ['Hang a task', () => workshop.inject('hang'), true],
    ['Add a poison task', () => workshop.inject('poison', poisonName), true],
    [state === 'paused' ? 'Resume' : 'Pause', () => workshop.togglePause()],
  ];
  const figures = {
    submitted: books.submitted,
    resolved: books.resolved,
    rejected: books.rejected,
    'in hand': inHand,
    lost,
  };
  const act = (action: () => void) => (): void => {
    action();
    refresh();
  };

  function shutDownOrRestart({ detail: clicks }: MouseEvent): void {
    // Starting again wipes the counters, so it waits for the last task and ignores the rest of a double click.
    if (workshop.state === 'draining' || clicks > 1) return;
    if (workshop.state === 'closed') onRestart();
    else workshop.shutDown();
    refresh();
  }

  return (
    <Dashboard
      scene={workshop}
      title="Break it. Nothing gets lost."
      lead="Three Web Workers count primes. Kill one, hang one or feed them poison: the pool heals, and every promise settles."
      code={CODE}
    >
      <div class="controls">
        {actions.map(([label, action, isHarmful], index) => (
          <button
            key={index}
            type="button"
            class={isHarmful ? 'danger' : ''}
            disabled={isClosing}
            onClick={act(action)}
          >
            {label}
          </button>
        ))}
        <button
          type="button"
          class={state === 'closed' ? 'primary' : ''}
          aria-disabled={state === 'draining'}
          onClick={shutDownOrRestart}
        >
          {{ running: 'Shut down', paused: 'Shut down', draining: 'Finishing…', closed: 'Start again' }[state]}
        </button>
        <label class="field">
          Poison's name
          <input value={poisonName} maxLength={60} onInput={(event) => setPoisonName(event.currentTarget.value)} />
        </label>
      </div>
      <dl class="books">
        {Object.entries(figures).map(([name, count]) => (
          <div key={name} class={name === 'lost' ? (count === 0 ? 'good' : 'bad') : ''}>
            <dt>{name}</dt>
            <dd data-testid={name}>{formatCount(count)}</dd>
          </div>
        ))}
      </dl>
      <div class="log" role="log" aria-label="Events">
        {log.map(({ number, seconds, tone, text }) => (
          <p key={number} class={tone}>
            <time>{seconds.toFixed(1)} s</time>
            <span>{text}</span>
          </p>
        ))}
      </div>
    </Dashboard>
  );
}

export function FailureView() {
  const [round, setRound] = useState(0);
  return <WorkshopView key={round} onRestart={() => setRound(round + 1)} />;
}
