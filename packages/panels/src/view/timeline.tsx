import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { COLORS } from '../colors.ts';
import { type Lane, WINDOW_MS } from '../model/lanes.ts';
import { onEachFrame } from './frames.ts';
import { Panel, Swatch } from './panel.tsx';

interface TimelineProps {
  /** Read on every frame. `edge` is the time at the right, by the clock of the bars. */
  source: { readonly lanes: readonly Lane[]; readonly edge: number };
  /** What each colour stands for. */
  legend: Readonly<Record<string, string>>;
  /** Laid over the lanes. */
  notice?: string;
  /** More for the header. */
  children?: ComponentChildren;
}

function draw(canvas: HTMLCanvasElement, lanes: readonly Lane[], edge: number): void {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const xOf = (time: number): number => width * (1 - (edge - time) / WINDOW_MS);
  const pitch = height / lanes.length;
  const thickness = Math.min(pitch * 0.72, 24 * devicePixelRatio);

  context.clearRect(0, 0, width, height);
  context.fillStyle = COLORS.grid;
  for (let time = edge - (edge % 1000); time > edge - WINDOW_MS; time -= 1000)
    context.fillRect(xOf(time), 0, 1, height);
  for (const [row, { bars }] of lanes.entries()) {
    const middle = Math.round((row + 0.5) * pitch);
    context.fillStyle = COLORS.grid;
    context.fillRect(0, middle, width, 1);
    for (const { start, end = edge, color } of bars) {
      // A run that has been stuck for days starts further left than a canvas can draw.
      const left = Math.max(-4, xOf(start));
      if (xOf(end) < 0) continue;
      context.fillStyle = color;
      context.beginPath();
      context.roundRect(left, middle - thickness / 2, Math.max(1, xOf(end) - left - 1), thickness, 2);
      context.fill();
    }
  }
}

export function Timeline({ source, legend, notice, children }: TimelineProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let drawn = '';
    return onEachFrame(() => {
      const { edge } = source;
      const picture = `${edge} ${canvas.current?.clientWidth} ${canvas.current?.clientHeight}`;
      if (canvas.current && picture !== drawn) draw(canvas.current, source.lanes, edge);
      drawn = picture;
    });
  }, [source]);

  const aside = (
    <>
      <div class="legend">
        {Object.entries(legend).map(([name, color]) => (
          <Swatch key={name} color={color}>
            {name}
          </Swatch>
        ))}
      </div>
      {children}
    </>
  );
  return (
    <Panel title="Workers" area="timeline" aside={aside}>
      <div class="lanes">
        <ul>
          {source.lanes.map(({ workerId }) => (
            <li key={workerId}>{workerId}</li>
          ))}
        </ul>
        <canvas ref={canvas} role="img" aria-label={`What each worker ran in the last ${WINDOW_MS / 1000} seconds`} />
        {notice && <p>{notice}</p>}
      </div>
    </Panel>
  );
}
