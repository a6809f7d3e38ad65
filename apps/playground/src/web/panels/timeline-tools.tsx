import { onEachFrame } from '@fyflow/panels';
import type { TraceRecorder } from 'fyflow-scheduler/trace';
import { useEffect, useState } from 'preact/hooks';

function download(trace: TraceRecorder): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(trace)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: 'fyflow-trace.json' }).click();
  URL.revokeObjectURL(href);
}

/** What only a scheduler in this tab can offer: the page's frame rate, and a trace. */
export function TimelineTools({ trace }: { trace: TraceRecorder }) {
  const [frameRate, setFrameRate] = useState<number>();
  useEffect(() => {
    let frames = 0;
    let ms = 0;
    return onEachFrame((gapMs) => {
      frames++;
      ms += gapMs;
      if (ms < 1000) return;
      setFrameRate(Math.round((1000 * frames) / ms));
      frames = ms = 0;
    });
  }, []);

  return (
    <>
      <span class="reading">{frameRate ?? '–'} fps</span>
      <button type="button" class="small" title="Opens in Perfetto" onClick={() => download(trace)}>
        Download trace
      </button>
    </>
  );
}
