import { useRef, useState } from 'preact/hooks';
import { type Slot, Slots } from '../model/slots.ts';
import { Panel, Swatch } from './panel.tsx';

/** A task that waits, or several that wait for one thing. */
export interface WaitingEntry {
  label: string;
  color: string;
  /** A few words under the label. */
  note?: string;
  /** False once it has started or ended. */
  isWaiting: boolean;
  /** These two are shown when it is picked. */
  heading: string;
  explanation: string;
}

interface WaitingProps<Item> {
  /** The most telling first. An item has to be the same value for as long as it is listed. */
  items: readonly Item[];
  /** Also asked about items that have left `items`. */
  describe: (item: Item) => WaitingEntry;
  caption: string;
  prompt: string;
}

const SHOWN = 6;
/** A finger cannot hover, so a touch holds the list for this long. */
const TOUCH_HOLD_MS = 3000;

function isPointedAt(list: HTMLElement | null): boolean {
  if (!list) return false;
  return list.matches(':has(:focus-visible)') || (list.matches(':hover') && matchMedia('(hover)').matches);
}

export function Waiting<Item>({ items, describe, caption, prompt }: WaitingProps<Item>) {
  const list = useRef<HTMLUListElement>(null);
  const touchedAt = useRef(-Infinity);
  const [slots] = useState(() => new Slots<Item>(SHOWN));
  const [chosen, choose] = useState<Item>();
  const now = performance.now();
  // The list holds still for whoever is picking from it.
  if (!isPointedAt(list.current) && now - touchedAt.current > TOUCH_HOLD_MS) {
    slots.update(chosen === undefined ? items : [chosen, ...items], now);
  }

  function hold({ pointerType }: PointerEvent): void {
    if (pointerType !== 'mouse') touchedAt.current = performance.now();
  }

  function buttonFor({ item, leavesAt }: Slot<Item>) {
    const { label, color, note, isWaiting } = describe(item);
    return (
      <button
        type="button"
        class={isWaiting && leavesAt === undefined ? 'small' : 'small gone'}
        aria-pressed={item === chosen}
        onClick={() => choose(item)}
      >
        <Swatch color={color}>{label}</Swatch>
        {note && <small>{note}</small>}
      </button>
    );
  }

  const answer = chosen === undefined ? undefined : describe(chosen);
  return (
    <Panel title="Waiting" area="waiting" aside={<span class="reading">{caption}</span>}>
      <ul ref={list} onPointerDown={hold}>
        {slots.all.map((slot, index) => (
          <li key={index}>{slot && buttonFor(slot)}</li>
        ))}
      </ul>
      <p class="explanation" data-testid="explanation">
        {answer && <code class="question">{answer.heading}</code>}
        {answer && <span>{answer.explanation}</span>}
        {!answer && (items.length > 0 ? prompt : 'No task is waiting.')}
      </p>
    </Panel>
  );
}
