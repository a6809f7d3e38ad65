import { execaSync } from 'execa';
import which from 'which';

interface Sought {
  commands: string[];
  /** What `--version` has to start with, where several versions share a command. */
  version?: string;
}

const PROGRAMS = {
  node20: { commands: ['node'], version: 'v20.' },
  node22: { commands: ['node'], version: 'v22.' },
  node24: { commands: ['node'], version: 'v24.' },
  deno: { commands: ['deno'] },
  bun: { commands: ['bun'] },
  chromium: { commands: ['chromium', 'chromium-browser', 'google-chrome'] },
  firefox: { commands: ['firefox-esr', 'firefox'] },
  redis: { commands: ['redis-server'] },
  valkey: { commands: ['valkey-server'] },
} satisfies Record<string, Sought>;

export type Program = keyof typeof PROGRAMS;

/** The path of a program, from a setting such as `FYFLOW_NODE22` or else from `PATH`. Throws if there is none. */
export function findProgram(program: Program): string {
  const { commands, version }: Sought = PROGRAMS[program];
  const setting = `FYFLOW_${program.toUpperCase()}`;
  const chosen = process.env[setting];
  const found = (chosen ? [chosen] : commands)
    .flatMap((command) => which.sync(command, { all: true, nothrow: true }) ?? [])
    .find((path) => !version || execaSync(path, ['--version']).stdout.startsWith(version));
  if (found) return found;
  const wanted = version ? `${commands[0]} ${version}x` : commands.join(' or ');
  throw new Error(
    chosen
      ? `${setting} is "${chosen}", which is not ${wanted}`
      : `This test needs ${wanted}. Put it on PATH, set ${setting} to its path, or run "source .ci/install" on Debian`,
  );
}
