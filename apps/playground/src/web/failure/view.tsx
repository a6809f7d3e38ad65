import { formatCount } from '@fyflow/panels';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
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

interface WorkshopProps {
  isRestarted: boolean;
  onRestart: () => void;
}

function WorkshopView({ isRestarted, onRestart }: WorkshopProps) {
  const [workshop, refresh] = useScene(() => new Workshop());
  const [poisonName, setPoisonName] = useState('poison');
  const restartButton = useRef<HTMLButtonElement>(null);
  // Starting again replaces every element, and with them the button that had the focus.
  useLayoutEffect(() => {
    if (isRestarted) restartButton.current?.focus({ preventScroll: true });
  }, [isRestarted]);
  const { state, isClosing, books, log } = workshop;
  const harms: [label: string, action: () => void][] = [
    ['Crash a worker', () => workshop.inject('crash')],
    ['Hang a task', () => workshop.inject('hang')],
    ['Add a poison task', () => workshop.inject('poison', poisonName)],
  ];
  const act = (action: () => void) => (): void => {
    action();
    refresh();
  };

  return (
    <Dashboard
      scene={workshop}
      title="Break it. Nothing gets lost."
      lead="Three Web Workers count primes. Kill one, hang one or feed them poison: the pool heals, and every promise settles."
      code={CODE}
    >
      <div class="controls">
        {harms.map(([label, action]) => (
          <button key={label} type="button" class="danger" disabled={isClosing} onClick={act(action)}>
            {label}
          </button>
        ))}
        <label class="field">
          Poison's name
          <input value={poisonName} maxLength={60} onInput={(event) => setPoisonName(event.currentTarget.value)} />
        </label>
      </div>
      {/* Start again wipes the figures, so it is a button of its own that no repeated press can reach. */}
      <div class="lifecycle">
        <button type="button" disabled={isClosing} onClick={act(() => workshop.togglePause())}>
          {state === 'paused' ? 'Resume' : 'Pause'}
        </button>
        <button type="button" aria-disabled={isClosing} onClick={act(() => workshop.shutDown())}>
          {state === 'draining' ? 'Finishing…' : 'Shut down'}
        </button>
        <button
          ref={restartButton}
          type="button"
          class={state === 'closed' ? 'primary' : ''}
          aria-disabled={state !== 'closed'}
          onClick={state === 'closed' ? onRestart : undefined}
        >
          Start again
        </button>
      </div>
      <dl class="books">
        {Object.entries(books.balance).map(([name, count]) => (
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
  return <WorkshopView key={round} isRestarted={round > 0} onRestart={() => setRound(round + 1)} />;
}
