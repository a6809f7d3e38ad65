import { ENDINGS, formatCount, formatMs, Swatch } from '@fyflow/panels';
import { Dashboard } from '../panels/dashboard.tsx';
import { useScene } from '../scene.ts';
import { CHART_SECONDS, RateChart } from './rate-chart.tsx';
import { CEILING, type Client, OPEN_CALLS, QUOTAS, Rivals, WORKERS } from './rivals.ts';
import { SUMMARY_SECONDS } from './tally.ts';

const CODE = `async function call(url) {
  const response = await fetch(url);
  if (response.status === 429)
    throw RetryAfterError.from(response);
}

// ${CEILING} is a ceiling. The 429s show the true limit.
const rate = new RateLimitGroup(
  [{ limit: ${CEILING}, windowMs: 1000 }],
  { adaptive: true, hold: 'start' });

const scheduler = new FyflowScheduler({
  adaptive: WorkerManager.inline(call,
    { maxThreads: ${WORKERS}, groups: ['rate'] }),
  // Each call backs off by itself: doubling, with jitter.
  plain: WorkerManager.inline(call, { maxThreads: ${WORKERS} }),
}, { rate });

rate.usage().limit; // what it has found`;

interface ResultsProps {
  name: string;
  client: Client;
  limit?: number;
}

function Results({ name, client: { pool, color, tally }, limit }: ResultsProps) {
  const { servedPerSecond, refusedPerSecond, medianMs, slowestMs } = tally.figures;
  const figures: [id: string, label: string, value: string][] = [
    ['served', 'served/s', formatCount(servedPerSecond)],
    ['refused', '429s/s', refusedPerSecond.toFixed(1)],
    ['median', 'median', medianMs === undefined ? '–' : formatMs(medianMs)],
    ['slowest', 'slowest', slowestMs === undefined ? '–' : formatMs(slowestMs)],
  ];
  return (
    <section aria-label={name}>
      <h3>{name}</h3>
      <div class="legend">
        <Swatch color={color}>served</Swatch>
        <Swatch color={ENDINGS.retried}>429</Swatch>
        <span class="stroke quota">quota</span>
        {limit !== undefined && (
          <span class="stroke" style={{ '--color': color }}>
            limit <b data-testid="limit">{formatCount(limit)}</b>
          </span>
        )}
      </div>
      <RateChart name={name} points={tally.points} color={color} />
      <dl>
        {figures.map(([id, label, value]) => (
          <div key={id}>
            <dt>{label}</dt>
            <dd data-testid={`${pool}-${id}`}>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function AdaptiveView() {
  const [rivals, refresh] = useScene(() => new Rivals());
  return (
    <Dashboard
      scene={rivals}
      title="A limit that finds itself"
      lead="Drag a simulated service's hidden quota. An adaptive limit follows it, while plain retries keep running into it."
      code={CODE}
    >
      <label class="slider">
        <span>Hidden quota, in calls a second</span>
        <b>{rivals.quota}</b>
        <input
          type="range"
          min={QUOTAS.least}
          max={QUOTAS.most}
          value={rivals.quota}
          onInput={(event) => {
            rivals.setQuota(event.currentTarget.valueAsNumber);
            refresh();
          }}
        />
        <small>{`Each client has this quota to itself, keeps ${OPEN_CALLS} calls open, and sees only 200 or 429.`}</small>
      </label>
      <div class="rivals">
        <Results name="Adaptive limit" client={rivals.adaptive} limit={rivals.limit} />
        <Results name="Plain retries" client={rivals.plain} />
      </div>
      <small class="muted">
        {`Charts show ${CHART_SECONDS} s and figures ${SUMMARY_SECONDS} s. Times run from submission to answer. `}
        Retries use a raised quota sooner, and answer their lucky calls first. The limit draws far fewer 429s, and
        serves calls in order.
      </small>
    </Dashboard>
  );
}
