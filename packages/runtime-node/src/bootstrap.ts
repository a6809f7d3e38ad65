// The first code of every thread. The build inlines it into the package as a string.
import { type MessagePort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { Guest, importWorker } from '@fyflow/core/guest';

const { port } = workerData as { port: MessagePort };

const guest = new Guest(
  {
    post: (message, transfer) => port.postMessage(message, transfer as never),
    poll: () => receiveMessageOnPort(port)?.message,
    // A thread's output goes through the host, and whatever is still buffered at the kill is lost.
    flush: () =>
      Promise.all(
        [process.stdout, process.stderr].map(
          (stream) => stream.writableLength && new Promise((done) => stream.write('', done)),
        ),
      ),
  },
  (url) => importWorker(url as string),
);
port.on('message', (message) => guest.receive(message));
