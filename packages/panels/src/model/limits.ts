import type { GroupState, LimitState, Usage } from '@fyflow/core';
import { COLORS } from '../colors.ts';

/** How much of one limit is used. It has no `limit` if it has no bound. */
export interface Gauge extends Partial<Usage> {
  name: string;
  used: number;
  color: string;
  isAdaptive?: boolean;
  isShared?: boolean;
}

const KEYS_A_GROUP = 3;

/** One for a plain group, and one for each of the busiest keys of a keyed group. */
export function gaugesOf(group: GroupState): Gauge[] {
  const { id, keys = [], isAdaptive, isShared } = group;
  const gauge = (name: string, { running, used = running, limit, ceiling, windowMs, pausedMs }: LimitState): Gauge => ({
    name,
    color: COLORS.sky,
    isAdaptive,
    isShared,
    used,
    limit,
    ceiling,
    windowMs,
    pausedMs,
  });
  if (keys.length === 0) return [gauge(id, group)];
  return keys.slice(0, KEYS_A_GROUP).map((state) => gauge(`${id}: ${state.key}`, state));
}
