import { COLORS, onEachFrame, Panel, Swatch } from '@fyflow/panels';
import { useEffect, useRef, useState } from 'preact/hooks';
import { ENDINGS, type Lanes, WINDOW_MS } from '../watch/lanes.ts';
import type { Watcher } from '../watch/watcher.ts';

function draw(canvas: HTMLCanvasElement, lanes: Lanes): void {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const { edge, workerIds } = lanes;
  const xOf = (time: number): number => width * (1 - (edge - time) / WINDOW_MS);
  const pitch = height / workerIds.length;
  const thickness = Math.min(pitch * 0.72, 24 * devicePixelRatio);

  context.clearRect(0, 0, width, height);
  context.fillStyle = COLORS.grid;
  for (let time = edge - (edge % 1000); time > edge - WINDOW_MS; time -= 1000)
    context.fillRect(xOf(time), 0, 1, height);
  for (const [row, workerId] of workerIds.entries()) {
    const middle = Math.round((row + 0.5) * pitch);
    context.fillStyle = COLORS.grid;
    context.fillRect(0, middle, width, 1);
    for (const { start, end = edge, color } of lanes.byWorker.get(workerId) ?? []) {
      context.fillStyle = color;
      context.beginPath();
      context.roundRect(xOf(start), middle - thickness / 2, Math.max(1, xOf(end) - xOf(start) - 1), thickness, 2);
      context.fill();
    }
  }
}

function download({ trace }: Watcher): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(trace)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: 'fyflow-trace.json' }).click();
  URL.revokeObjectURL(href);
}

export function Timeline({ watcher }: { watcher: Watcher }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [frameRate, setFrameRate] = useState<number>();
  useEffect(() => {
    let frames = 0;
    let ms = 0;
    let drawn = '';
    return onEachFrame((gapMs) => {
      const picture = `${watcher.lanes.edge} ${canvas.current?.clientWidth} ${canvas.current?.clientHeight}`;
      if (canvas.current && picture !== drawn) draw(canvas.current, watcher.lanes);
      drawn = picture;
      frames++;
      ms += gapMs;
      if (ms < 1000) return;
      setFrameRate(Math.round((1000 * frames) / ms));
      frames = ms = 0;
    });
  }, [watcher]);

  const aside = (
    <>
      <div class="legend">
        {Object.entries({ ...watcher.kinds, ...ENDINGS }).map(([name, color]) => (
          <Swatch key={name} color={color}>
            {name}
          </Swatch>
        ))}
      </div>
      <span class="reading">{frameRate ?? '–'} fps</span>
      <button type="button" class="small" title="Opens in Perfetto" onClick={() => download(watcher)}>
        Download trace
      </button>
    </>
  );
  return (
    <Panel title="Workers" area="timeline" aside={aside}>
      <div class="lanes">
        <ul>
          {watcher.lanes.workerIds.map((id) => (
            <li key={id}>{id}</li>
          ))}
        </ul>
        <canvas ref={canvas} role="img" aria-label={`What each worker ran in the last ${WINDOW_MS / 1000} seconds`} />
      </div>
    </Panel>
  );
}
