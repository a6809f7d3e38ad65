declare function add(pair: { a: number; b: number }): number;
declare namespace add {
  function negate(flag: boolean): boolean;
}
export = add;
