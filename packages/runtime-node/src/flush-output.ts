/** Resolves once what a worker has logged is out. Whatever is still buffered at the kill is lost. */
export function flushOutput(): Promise<unknown> {
  return Promise.all(
    [process.stdout, process.stderr].map(
      (stream) => stream.writableLength && new Promise((done) => stream.write('', done)),
    ),
  );
}
