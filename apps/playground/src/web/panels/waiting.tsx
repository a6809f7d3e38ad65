import { formatMs, Panel, Swatch } from '@fyflow/panels';
import type { FyflowTask } from 'fyflow-scheduler';
import { useRef, useState } from 'preact/hooks';
import type { Watcher } from '../watch/watcher.ts';

const SHOWN = 6;

function Explanation({ watcher, task }: { watcher: Watcher; task: FyflowTask }) {
  const { reason, message, until } = watcher.scheduler.explain(task) ?? {};
  return (
    <>
      <code>
        explain({JSON.stringify(task.id)}) → <b>{reason}</b>
      </code>
      <span>
        {message}
        {until !== undefined && ` for ${formatMs(Math.max(0, until - Date.now()))}`}.
      </span>
    </>
  );
}

export function Waiting({ watcher }: { watcher: Watcher }) {
  const list = useRef<HTMLUListElement>(null);
  const shown = useRef<FyflowTask[]>([]);
  const [chosen, choose] = useState<FyflowTask>();
  // The list holds still under the pointer and the keyboard, or a task would be gone before it could be picked.
  const isHeld =
    list.current?.matches(':has(:focus-visible)') || (list.current?.matches(':hover') && matchMedia('(hover)').matches);
  if (!isHeld) shown.current = watcher.waiting(SHOWN);

  return (
    <Panel title="Waiting" area="waiting" aside={<span class="reading">the back of the queue</span>}>
      <ul ref={list}>
        {shown.current.map((task) => (
          <li key={task.id}>
            <button type="button" class="small" aria-pressed={task === chosen} onClick={() => choose(task)}>
              <Swatch color={watcher.colorOf(task)}>{task.id}</Swatch>
            </button>
          </li>
        ))}
      </ul>
      <p class="explanation" data-testid="explanation">
        {chosen && <Explanation watcher={watcher} task={chosen} />}
        {!chosen && (shown.current.length > 0 ? 'Pick a task to ask why it is not running.' : 'No task is waiting.')}
      </p>
    </Panel>
  );
}
