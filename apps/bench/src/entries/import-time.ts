// A process that imports one library and nothing else, and prints how long that took.
const start = performance.now();
await import(process.argv[2] as string);
console.log(performance.now() - start);

export {};
