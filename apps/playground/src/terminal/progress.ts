import { MultiBar, Presets } from 'cli-progress';
import prettyBytes from 'pretty-bytes';
import type { Inventory } from './inventory.ts';
import { count } from './report.ts';

export interface Progress {
  /** Prints a line that stays. */
  log(line: string): void;
  stop(): void;
}

const status = ({ filesDone, files, bytesRead, bytesFound }: Inventory) =>
  `${filesDone.toLocaleString('en-US')} of ${count(files.size, 'file')}, ${prettyBytes(bytesRead)} of ${prettyBytes(bytesFound)}`;

function liveBar(inventory: Inventory): Progress {
  // Of the library's bars, only this kind can print lines above itself. `linewrap` makes it cut the bar to fit.
  const bars = new MultiBar(
    {
      stream: process.stdout,
      format: '{bar} {percentage}%  {status}',
      barsize: 24,
      emptyOnZero: true,
      clearOnComplete: true,
      linewrap: true,
      forceRedraw: true,
    },
    Presets.shades_classic,
  );
  const bar = bars.create(0, 0, { status: status(inventory) });
  const timer = setInterval(() => {
    bar.setTotal(inventory.bytesFound);
    bar.update(inventory.bytesRead, { status: status(inventory) });
  }, 100);
  return {
    log: (line) => bars.log(`${line}\n`),
    stop() {
      clearInterval(timer);
      // Writes the lines that still wait for the next frame.
      bars.update();
      bars.stop();
    },
  };
}

function plainLines(inventory: Inventory): Progress {
  const print = () => console.log(status(inventory));
  const timer = setInterval(print, 1000);
  return {
    log: console.log,
    stop() {
      clearInterval(timer);
      print();
    },
  };
}

export const showProgress = (inventory: Inventory): Progress =>
  process.stdout.isTTY ? liveBar(inventory) : plainLines(inventory);
