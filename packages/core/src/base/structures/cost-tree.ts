/** Where an item stands in a `CostTree`: by rank, then by order, then by serial number. */
export interface TreeKey {
  rank: number;
  order: number;
  readonly serial: number;
}

let serials = 0;

/** Neither its key nor its cost may change while it is in a tree. */
export class CostNode implements TreeKey {
  rank = 0;
  order = 0;
  readonly serial: number = ++serials;
  cost = 0;
  /** The rest is the tree's own. `least` is the lowest cost from here down. */
  least = 0;
  left: this | undefined;
  right: this | undefined;
}

/** A priority queue that can skip all items from some cost up. It is a treap, so each call takes O(log n). */
export class CostTree<T extends CostNode> {
  size = 0;
  #root: T | undefined;

  get first(): T | undefined {
    let node = this.#root;
    while (node?.left !== undefined) node = node.left;
    return node;
  }

  get leastCost(): number {
    return this.#root?.least ?? Infinity;
  }

  add(node: T): void {
    node.left = node.right = undefined;
    this.#root = insert(this.#root, measure(node));
    this.size++;
  }

  remove(node: T): void {
    this.#root = without(this.#root as T, node);
    node.left = node.right = undefined;
    this.size--;
  }

  /** The first item that costs less than `bound`, and stands after `key` if there is one. */
  firstBelow(bound: number, key?: TreeKey): T | undefined {
    return find(this.#root, bound, key);
  }

  /** In order. The tree must not change meanwhile. */
  *[Symbol.iterator](): Generator<T> {
    const above: T[] = [];
    for (let node = this.#root; node !== undefined || above.length > 0; node = node.right) {
      for (; node !== undefined; node = node.left) above.push(node);
      node = above.pop() as T;
      yield node;
    }
  }
}

function precedes(a: TreeKey, b: TreeKey): boolean {
  if (a.rank !== b.rank) return a.rank > b.rank;
  return a.order === b.order ? a.serial < b.serial : a.order < b.order;
}

/** A hash stands in for the treap's random number, so that a history plays the same way each time. */
function weightOf({ serial }: CostNode): number {
  const mixed = Math.imul(serial ^ (serial >>> 15), 0x2c1b3c6d);
  return Math.imul(mixed ^ (mixed >>> 12), 0x297a2d39);
}

function measure<T extends CostNode>(node: T): T {
  node.least = Math.min(node.cost, node.left?.least ?? Infinity, node.right?.least ?? Infinity);
  return node;
}

function insert<T extends CostNode>(top: T | undefined, node: T): T {
  if (top === undefined) return node;
  const [near, far] = precedes(node, top) ? (['left', 'right'] as const) : (['right', 'left'] as const);
  const child = insert(top[near], node);
  if (weightOf(child) <= weightOf(top)) {
    top[near] = child;
    return measure(top);
  }
  top[near] = child[far];
  child[far] = measure(top);
  return measure(child);
}

function without<T extends CostNode>(top: T, node: T): T | undefined {
  if (top === node) return join(node.left, node.right);
  if (precedes(node, top)) top.left = without(top.left as T, node);
  else top.right = without(top.right as T, node);
  return measure(top);
}

function join<T extends CostNode>(left: T | undefined, right: T | undefined): T | undefined {
  if (left === undefined || right === undefined) return left ?? right;
  if (weightOf(left) > weightOf(right)) {
    left.right = join(left.right, right);
    return measure(left);
  }
  right.left = join(left, right.left);
  return measure(right);
}

function find<T extends CostNode>(top: T | undefined, bound: number, key: TreeKey | undefined): T | undefined {
  if (top === undefined || !(top.least < bound)) return undefined;
  if (key !== undefined && !precedes(key, top)) return find(top.right, bound, key);
  return find(top.left, bound, key) ?? (top.cost < bound ? top : find(top.right, bound, undefined));
}
