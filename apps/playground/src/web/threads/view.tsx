import { formatCount, formatMs, Swatch } from '@fyflow/panels';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Dashboard } from '../panels/dashboard.tsx';
import { useScene } from '../scene.ts';
import { Fractal, HEIGHT, type Mode, THREADS, TILES, WIDTH } from './fractal.ts';

const MODES: [Mode, string][] = [
  ['threads', `${THREADS} Web Workers`],
  ['inline', 'Inline'],
];
const ZOOM = 3;
const PAN = 96;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-PAN, 0],
  ArrowRight: [PAN, 0],
  ArrowUp: [0, -PAN],
  ArrowDown: [0, PAN],
};

/** The whole set is less than 1×, which a whole number cannot show. */
const formatZoom = (times: number): string => (times < 10 ? times.toPrecision(2) : formatCount(times));

const codeFor = (mode: Mode): string => `const scheduler = new FyflowScheduler({
  threads: WorkerManager.fromWorker(createWorker, {
    maxThreads: ${THREADS},
  }),
  inline: new WorkerManager(Mandelbrot),
});

for (const tile of tiles) {
  scheduler.run('${mode}', tile, {
    priority: -tile.distance, // the centre first
    signal: view.signal,      // a zoom cancels the rest
  }).then(paint, skipStale);
}

// In the worker: move the pixels, do not copy them.
return context.transfer(pixels, [pixels.buffer]);`;

export function ThreadsView() {
  const [fractal, refresh] = useScene(() => new Fractal());
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => fractal.attach(canvas.current as HTMLCanvasElement), [fractal]);

  const progress = fractal.error === undefined ? 'Drawing…' : 'Failed';

  function zoomAt({ detail, clientX, clientY }: MouseEvent): void {
    const { left, top, width, height } = (canvas.current as HTMLCanvasElement).getBoundingClientRect();
    // A click that the keyboard made has no place.
    const [dx, dy] = detail === 0 ? [0, 0] : [clientX - left - width / 2, clientY - top - height / 2];
    // The canvas covers its box, and is cropped on one axis.
    const scale = Math.max(width / WIDTH, height / HEIGHT);
    fractal.zoom(ZOOM, WIDTH / 2 + dx / scale, HEIGHT / 2 + dy / scale);
  }

  function pan(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    fractal.zoom(1, WIDTH / 2 + arrow[0], HEIGHT / 2 + arrow[1]);
  }

  function retry(): void {
    fractal.retry();
    // The button that was pressed goes away with the error.
    canvas.current?.parentElement?.focus();
    refresh();
  }

  return (
    <Dashboard
      scene={fractal}
      title="Heavy work, off the main thread"
      lead="Each tile is a task. Click to zoom, and stale tiles are cancelled. Then draw the same view inline and compare."
      code={codeFor(fractal.mode)}
    >
      <div class="fractal">
        <button
          type="button"
          aria-label="The fractal. Enter zooms in, and the arrow keys move"
          onClick={zoomAt}
          onKeyDown={pan}
        >
          <canvas ref={canvas} width={WIDTH} height={HEIGHT} />
        </button>
        <p data-testid="tiles">
          {`${fractal.drawn} of ${TILES} tiles · ${formatCount(fractal.cancelled)} cancelled · ${formatZoom(fractal.magnification)}×`}
        </p>
        {fractal.error !== undefined && (
          <div class="trouble" role="alert">
            <b>The picture could not be drawn.</b>
            <button type="button" class="small" onClick={retry}>
              Try again
            </button>
            <span>{fractal.error}</span>
          </div>
        )}
        <div class="controls">
          <button type="button" class="small" onClick={() => fractal.zoom(ZOOM)}>
            Zoom in
          </button>
          <button type="button" class="small" onClick={() => fractal.zoom(1 / ZOOM)}>
            Zoom out
          </button>
          <button type="button" class="small" onClick={() => fractal.reset()}>
            Reset
          </button>
        </div>
      </div>
      <div class="modes">
        {MODES.map(([mode, name]) => {
          const timing = fractal.timings[mode];
          const untimed = mode === fractal.mode ? progress : 'Draw this view here, and time it';
          const choose = (): void => {
            fractal.setMode(mode);
            refresh();
          };
          return (
            <button key={mode} type="button" aria-pressed={mode === fractal.mode} onClick={choose}>
              <Swatch color={fractal.watcher.kinds[mode] as string}>{name}</Swatch>
              <small data-testid={`${mode}-time`}>
                {timing ? (
                  <>
                    <b>{formatMs(timing.totalMs)}</b> in all, longest frame <b>{formatMs(timing.stallMs)}</b>
                  </>
                ) : (
                  untimed
                )}
              </small>
            </button>
          );
        })}
      </div>
    </Dashboard>
  );
}
