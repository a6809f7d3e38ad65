import type { AsyncScope } from './async-scope.ts';

/** An event of a scheduler or a pool. */
export interface DetailEvent<Detail> extends Event {
  /** The event's data. */
  readonly detail: Detail;
  /** On `task.progress`, `task.message` and `task.requeue_required`: the `FyflowTask` itself, since ids need not be unique. */
  readonly task?: object;
}

export type Listener<Detail> =
  | ((event: DetailEvent<Detail>) => void)
  | {
      /** Called with each event. */
      handleEvent(event: DetailEvent<Detail>): void;
    };

type ListenerOptions =
  | boolean
  | {
      /** Only tells two registrations of one listener apart, as these events do not propagate. */
      capture?: boolean;
      /** Removes the listener after its first event. */
      once?: boolean;
      /** As for any `EventTarget`: the listener will not call `preventDefault()`. */
      passive?: boolean;
      /** Removes the listener when it aborts. */
      signal?: AbortSignal;
    };

/** Any string but a misspelt literal. */
type Computed<Name extends string> = string extends Name ? Name : never;

/** An `EventTarget` whose events are typed, cost nothing while nobody listens, and survive a listener's throw. */
export abstract class Emitter<Events> extends EventTarget {
  readonly #guards = new WeakMap<object, (event: Event) => void>();
  /** Holds every type that has a listener. A type leaves when an event of it reaches nobody. */
  readonly #wanted = new Set<string>();
  #deliveries = 0;

  /** @internal False until the first listener, so that hot paths can skip all their events with one test. */
  hasListeners = false;
  /** @internal */
  hasTaskListeners = false;

  /** Listens for an event, whose data is its `detail`. A listener that throws harms no task. */
  override addEventListener<Name extends keyof Events & string>(
    type: Name,
    listener: Listener<Events[Name]> | null,
    options?: ListenerOptions,
  ): void;
  /** Listens for an event whose name is only known to be a string. */
  override addEventListener<Name extends string>(
    type: Computed<Name>,
    listener: Listener<Events[keyof Events]> | null,
    options?: ListenerOptions,
  ): void;
  override addEventListener(type: string, listener: Listener<never> | null, options?: ListenerOptions): void {
    if (!listener) return;
    super.addEventListener(type, this.#guard(listener), options);
    this.#wanted.add(type);
    this.hasListeners = true;
    this.hasTaskListeners ||= String(type).startsWith('task.');
  }

  /** Removes a listener. */
  override removeEventListener(type: string, listener: Listener<never> | null, options?: ListenerOptions): void {
    // For a `signal`, Node calls this with the guard itself.
    const guard = listener && (this.#guards.get(listener) ?? (listener as () => void));
    if (guard) super.removeEventListener(type, guard, typeof options === 'boolean' ? { capture: options } : options);
  }

  /** @internal */
  wants(type: keyof Events & string): boolean {
    return this.hasListeners && this.#wanted.has(type);
  }

  /** @internal Returns whether a listener got the event. */
  emit<Name extends keyof Events & string>(type: Name, detail: Events[Name], task?: object): boolean {
    if (!this.wants(type)) return false;
    const before = this.#deliveries;
    const event: Event & { task?: object } = new CustomEvent(type, { detail });
    if (task !== undefined) event.task = task;
    this.dispatchEvent(event);
    return this.#deliveries !== before || !this.#wanted.delete(type);
  }

  /** @internal As `emit`, with the listeners in the async context of a task. */
  emitIn<Name extends keyof Events & string>(
    scope: AsyncScope | undefined,
    type: Name,
    detail: Events[Name],
    task?: object,
  ): void {
    if (scope === undefined) this.emit(type, detail, task);
    else if (this.wants(type)) scope.runInAsyncScope(this.emit<Name>, this, type, detail, task);
  }

  /** @internal Emits a cancelable event, and returns whether a listener called `preventDefault()`. */
  emitCancelable<Name extends keyof Events & string>(type: Name, detail: Events[Name]): boolean {
    return !this.dispatchEvent(new CustomEvent(type, { detail, cancelable: true }));
  }

  /** @internal Where the errors of user code go when no task can take them. */
  abstract reportError(error: unknown, source: string): void;

  // Node turns a listener's throw into an uncaught exception, which would take every queued task with it.
  #guard(listener: Listener<never>): (event: Event) => void {
    let guard = this.#guards.get(listener);
    if (guard) return guard;
    guard = (event) => {
      this.#deliveries++;
      try {
        const outcome: unknown =
          typeof listener === 'function' ? listener.call(this, event as never) : listener.handleEvent(event as never);
        if (outcome instanceof Promise) outcome.catch((error) => this.reportError(error, event.type));
      } catch (error) {
        this.reportError(error, event.type);
      }
    };
    this.#guards.set(listener, guard);
    return guard;
  }
}
