// Lacks hover text on purpose.
interface Unexported {
  field: number;
}

export declare function bare(): void;

/** Has text. */
export declare class Half {
  constructor();
  /**
   * Has text.
   *
   * @example
   * half.call();
   */
  call(): Unexported;
  call(options: { nested: number }): void;
}
