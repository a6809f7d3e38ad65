/** By meter provider. Two schedulers of one name would overwrite each other's metrics there. */
const namesInUse = new WeakMap<object, Set<string>>();

/** Gives the name, with a number if it is in use, and the function that frees it. */
export function takeName(provider: object, wanted: string): [name: string, free: () => void] {
  const names = namesInUse.get(provider) ?? new Set();
  namesInUse.set(provider, names);
  let name = wanted;
  for (let n = 2; names.has(name); n++) name = `${wanted}-${n}`;
  names.add(name);
  return [name, () => names.delete(name)];
}
