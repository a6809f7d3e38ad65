import { expose, type TaskWorkerContext } from 'fyflow-scheduler/worker';

export interface Job {
  /** Primes are counted up to here. */
  below: number;
  fault?: 'crash' | 'hang' | 'poison' | undefined;
}

function isPrime(n: number): boolean {
  for (let divisor = 2; divisor * divisor <= n; divisor++) if (n % divisor === 0) return false;
  return true;
}

expose(
  class Primes {
    run({ below, fault }: Job, { attempt }: TaskWorkerContext): number | Promise<never> {
      let count = 0;
      for (let n = 2; n < below; n++) if (isPrime(n)) count++;
      if (fault === 'hang' && attempt === 1) for (;;);
      if (fault !== 'crash' && fault !== 'poison') return count;
      // The thread ends with the task unanswered.
      self.close();
      return new Promise(() => {});
    }
  },
);
