/** Has an `AbortController`, but only once it is asked for: most tasks never look at their signal. */
export interface Abortable {
  controller: AbortController | undefined;
}

export function controllerOf(owner: Abortable): AbortController {
  owner.controller ??= new AbortController();
  return owner.controller;
}
