export default class ImportFreeWorker {
  run(text) {
    return { ms: Number.parseInt(text, 10) * 60_000, inWorker: typeof document === 'undefined' };
  }
}
