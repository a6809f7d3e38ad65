import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { dirname, join } from 'node:path';
import { type CommandLine, readCommandLine, USAGE } from './harness/command-line.ts';
import { compile } from './harness/compile.ts';
import { describeProfiles, profileFlags, profileFolder } from './harness/profile.ts';
import { type Contestant, contestantsOf, isOurs, type Suite } from './harness/suite.ts';
import { standingsTable, verdictsTable } from './harness/tables.ts';
import { runTournament } from './harness/tournament.ts';
import { judge, standingOf } from './harness/verdict.ts';
import { versionsOf } from './harness/versions.ts';
import { suites } from './suites/index.ts';
import { calibrate } from './work/burn.ts';

const PROFILES = join(import.meta.dirname, '../.cache/profiles');

function showStatus(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r${text.slice(0, process.stderr.columns - 1)}\x1b[K`);
}

async function runSuite(suite: Suite, contestants: Contestant[], build: string, options: CommandLine) {
  const profiles = options.profile ? contestants.map((contestant) => profileFolder(PROFILES, contestant)) : [];
  for (const folder of profiles) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
  }
  const entries = await runTournament(suite, contestants, {
    build,
    runs: options.profile ? 1 : options.runs,
    timeoutSeconds: options.timeout,
    nodeFlagsFor: (contestant) => (options.profile ? profileFlags(profileFolder(PROFILES, contestant)) : []),
    onTrial: showStatus,
  });
  showStatus('');
  const standings = entries.map(standingOf);
  const verdicts = suite.rows.map((row) => judge(row, standings)).filter(({ ours }) => ours);
  console.log(`\n${suite.name}\n${standingsTable(standings)}`);
  if (verdicts.length > 0) console.log(verdictsTable(verdicts));
  for (const folder of profiles) console.log(describeProfiles(folder));
  return { name: suite.name, standings, verdicts };
}

async function bench(options: CommandLine): Promise<void> {
  const fields = options.suites
    .map((suite) => ({ suite, field: contestantsOf(suite.rows).filter(({ name }) => name.includes(options.only)) }))
    .filter(({ field }) => field.length > 0);
  if (fields.length === 0) throw new Error(`No contestant of the chosen rows has "${options.only}" in its name.`);

  const machine = { node: process.version, cores: availableParallelism(), cpu: cpus()[0]?.model };
  const versions = versionsOf(fields.flatMap(({ field }) => field.map(({ name }) => name)));
  console.log(`Node ${machine.node}, ${machine.cores} cores, ${machine.cpu}`);
  console.log(
    Object.entries(versions)
      .map((pair) => pair.join(' '))
      .join(', '),
  );

  if (options.json) mkdirSync(dirname(options.json), { recursive: true });
  const build = await compile();
  process.on('exit', () => rmSync(build, { recursive: true }));
  process.on('SIGINT', () => process.exit(130));
  calibrate();

  const results = [];
  for (const { suite, field } of fields) {
    results.push(await runSuite(suite, field, build, options));
    if (options.json) writeFileSync(options.json, JSON.stringify({ machine, versions, suites: results }, null, 2));
  }

  const statuses = results.flatMap(({ verdicts }) => verdicts.map(({ status }) => status));
  const tally = [...new Set(statuses)].map((status) => `${statuses.filter((s) => s === status).length} ${status}`);
  console.log(`\nRows: ${tally.join(', ') || 'none judged'}. Took ${Math.round(process.uptime())} s.`);
  // A missed target may be the machine's doing. A crash or a wrong result of ours never is.
  const standings = results.flatMap((result) => result.standings);
  if (standings.some((standing) => standing.failure && isOurs(standing))) process.exitCode = 1;
}

try {
  const options = readCommandLine(suites);
  if (options.help) console.log(USAGE);
  else if (options.list) for (const s of options.suites) for (const row of s.rows) console.log(`${s.name}/${row.name}`);
  else await bench(options);
} catch (error) {
  console.error(`${(error as Error).message}\n\n${USAGE}`);
  process.exitCode = 2;
}
