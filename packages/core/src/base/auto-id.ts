/** The id of a task that was given none. A thread makes the same one up, so that no string has to be sent. */
export function autoId(workerType: string, serial: number): string {
  return `${workerType}#${serial}`;
}

export function isAutoId(id: string): boolean {
  return /#\d+$/.test(id);
}
