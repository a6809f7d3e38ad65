import { formatCount, formatMs, Swatch } from '@fyflow/panels';
import { Dashboard } from '../panels/dashboard.tsx';
import { useScene } from '../scene.ts';
import { SERVICE_LIMIT } from './service.ts';
import { FLOOD, MAX_CONNECTIONS, Tenants } from './tenants.ts';
import './table.css';

const codeFor = ({ quota, connections }: Tenants): string => `const perTenant = new KeyedRateLimitGroup(
  [{ limit: ${quota}, windowMs: 1000 }], { hold: 'finish' });
const sockets = new ConcurrentLimitGroup(${connections});

const api = WorkerManager.inline(async (url) => {
  const { status, headers } = await fetch(url);
  if (status === 429) // pauses this tenant alone
    throw new RetryAfterError(headers.get('Retry-After'));
}, { maxThreads: ${MAX_CONNECTIONS}, groups: ['perTenant', 'sockets'] });

const scheduler =
  new FyflowScheduler({ api }, { perTenant, sockets });
scheduler.run('api', url, { limitKey: tenant });

// The sliders:
perTenant.setWindows([{ limit: ${quota}, windowMs: 1000 }]);
sockets.setLimit(${connections});`;

interface SliderProps {
  label: string;
  value: number;
  max: number;
  hint: string;
  onChange: (value: number) => void;
}

function Slider({ label, value, max, hint, onChange }: SliderProps) {
  return (
    <label class="slider">
      <span>{label}</span>
      <b>{value}</b>
      <input
        type="range"
        min={0}
        max={max}
        value={value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <small>{hint}</small>
    </label>
  );
}

export function QuotasView() {
  const [tenants, refresh] = useScene(() => new Tenants());
  const quotaHint =
    tenants.quota > SERVICE_LIMIT
      ? `Past the service's ${SERVICE_LIMIT}: each 429 pauses that tenant.`
      : `Go above ${SERVICE_LIMIT}, and the service answers 429.`;

  return (
    <Dashboard
      scene={tenants}
      title="One tenant floods. The others never notice."
      lead="Four tenants call a simulated, rate-limited service. Each has its own quota, so the crawler queues only behind itself."
      code={codeFor(tenants)}
    >
      <table class="tenants">
        <thead>
          <tr>
            {['Tenant', 'Backlog', 'Served', '429s', 'Answered in'].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tenants.all.map(({ name, color, open, served, refused, latencyMs }) => (
            <tr key={name} style={{ '--color': color }}>
              <th scope="row">
                <Swatch color={color}>{name}</Swatch>
              </th>
              <td>
                <div class="backlog">
                  <i style={{ scale: `${Math.min(1, Math.log1p(open) / Math.log(FLOOD))} 1` }} />
                  <span data-testid={`${name}-backlog`}>{formatCount(open)}</span>
                </div>
              </td>
              <td data-testid={`${name}-served`}>{formatCount(served)}</td>
              <td data-testid={`${name}-refused`} class={refused > 0 ? 'bad' : 'muted'}>
                {formatCount(refused)}
              </td>
              <td>{latencyMs === undefined ? '–' : formatMs(latencyMs)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div class="dials" onInput={refresh}>
        <Slider
          label="Calls a second, each"
          value={tenants.quota}
          max={30}
          hint={quotaHint}
          onChange={(n) => tenants.setQuota(n)}
        />
        <Slider
          label="Sockets, shared"
          value={tenants.connections}
          max={MAX_CONNECTIONS}
          hint="Calls in flight. Tenants take turns."
          onChange={(n) => tenants.setConnections(n)}
        />
        <div class="controls">
          <button type="button" class="primary" onClick={() => tenants.flood()}>
            Flood with {formatCount(FLOOD)}
          </button>
          <button type="button" onClick={() => tenants.cancelFlood()}>
            Cancel the flood
          </button>
        </div>
      </div>
    </Dashboard>
  );
}
