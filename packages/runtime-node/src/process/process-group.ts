/** Windows has none. There Node puts a process's children in a job, which ends with it. */
export const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** What `process.kill` takes to end a child and the programs that it started. */
export function groupOf(pid: number): number {
  return HAS_PROCESS_GROUPS ? -pid : pid;
}

export function killGroup(pid: number): void {
  try {
    process.kill(groupOf(pid), 'SIGKILL');
  } catch {
    // Nothing of it is left.
  }
}
