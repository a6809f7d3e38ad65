import { useEffect, useReducer, useState } from 'preact/hooks';
import type { Watcher } from './watch/watcher.ts';

export interface Gauge {
  name: string;
  used: number;
  limit: number;
  color: string;
}

/** A scheduler with work to do. */
export interface Scene {
  readonly watcher: Watcher;
  gauges(): Gauge[];
  /** Stops what feeds the scheduler. */
  stop(): void;
}

const REFRESH_MS = 200;

/** Keeps a scene for the life of a component, which is drawn on a timer and so at one cost for any number of tasks. */
export function useScene<S extends Scene>(create: () => S): [scene: S, refresh: () => void] {
  const [scene] = useState(create);
  const [, dispatch] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(dispatch, REFRESH_MS);
    return () => {
      clearInterval(timer);
      scene.stop();
      scene.watcher.close();
    };
  }, [scene]);
  return [scene, () => dispatch()];
}
