const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const never = () => new Promise(() => {});

function aborted({ signal }) {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', resolve)));
}

/** The worker of the contract's cases. A payload names the method to run. It imports nothing. */
export default class ContractWorker {
  #config;
  #context;
  #instance = Math.random();
  #isSetUp = false;
  #isDoomed = false;
  #notes = [];
  #openGate;
  #gate = new Promise((resolve) => {
    this.#openGate = resolve;
  });

  constructor(config, context) {
    if (config.constructorError) throw new RangeError(config.constructorError);
    this.#config = config;
    this.#context = context;
  }

  async setup() {
    if (this.#config.setupError) throw new RangeError(this.#config.setupError);
    await (this.#config.setupHangs ? never() : undefined);
    this.#isSetUp = true;
  }

  teardown() {
    if (this.#config.teardownError) throw new RangeError(this.#config.teardownError);
    return this.#config.teardownHangs ? never() : undefined;
  }

  run({ method, input }, context) {
    return this[method](input, context);
  }

  /** Ends the worker from within. A subject whose workers have no thread of their own overrides this. */
  die(how) {
    if (how === 'throw') {
      setTimeout(() => {
        throw new RangeError('thrown from a timer');
      });
    } else if (how === 'reject') Promise.reject(new RangeError('left unhandled'));
    else if (globalThis.process) process.exit(0);
    else self.close();
  }

  echo(input) {
    return input;
  }

  async echoLater(input) {
    await sleep(1);
    return input;
  }

  raise(input) {
    throw input;
  }

  describe(_, { taskId, attempt, workerId, grants }) {
    const own = { instance: this.#instance, isSetUp: this.#isSetUp, config: this.#config };
    return { ...own, taskId, attempt, workerId, grants, constructedAs: this.#context.workerId };
  }

  clock() {
    return Date.now();
  }

  /** Adds to this instance's notes, and returns how many there are. */
  note(input) {
    return this.#notes.push(input);
  }

  notes() {
    return this.#notes;
  }

  failUntil(attempt, context) {
    if (context.attempt < attempt) throw new Error(`attempt ${context.attempt}`);
    return context.attempt;
  }

  async deferOnce(libraryUrl, context) {
    const { RetryAfterError } = await import(libraryUrl);
    if (this.note('asked') === 1) throw new RetryAfterError(20);
    return context.attempt;
  }

  async raiseOwn(libraryUrl) {
    const { TimeoutError } = await import(libraryUrl);
    throw new TimeoutError('ours');
  }

  raiseRich() {
    const cause = new AggregateError([new SyntaxError('first')], 'several');
    const error = Object.assign(new RangeError('too far', { cause }), { name: 'Overshoot', code: 'E_FAR', retry() {} });
    error.self = error;
    throw error;
  }

  returnFunction() {
    return { callback() {} };
  }

  report(_, context) {
    context.sendProgress(0.5, 'half', { rows: 3 });
    context.emit('row', [1, 2]);
    context.sendProgress(1);
    return 'reported';
  }

  /** Every hundredth message is one that only structured clone can carry. */
  chatter(count, context) {
    for (let n = 0; n < count; n++) context.emit('row', n % 100 === 0 ? new Set([n]) : [n]);
  }

  reportLate(_, context) {
    this.#gate.then(() => {
      context.sendProgress(1);
      context.emit('late');
      context.spawnTask({ id: 'late', workerType: 'work', payload: { method: 'echo' } });
    });
  }

  spawn(depth, context) {
    if (depth > 0) context.spawnTask({ workerType: 'work', payload: { method: 'spawn', input: depth - 1 } });
    return depth;
  }

  sum(bytes) {
    return bytes.reduce((total, byte) => total + byte, 0);
  }

  giveBuffer(_, context) {
    const bytes = Uint8Array.of(1, 2, 3);
    this.note(bytes);
    return context.transfer({ bytes }, [bytes.buffer]);
  }

  keptBytes() {
    return this.#notes[0].length;
  }

  openGate() {
    this.#openGate();
  }

  async awaitGate(input, context) {
    context.emit('began');
    await this.#gate;
    return input;
  }

  /** Waits for its signal, notes the reason, and opens the gate. */
  async hold(_, context) {
    context.emit('began');
    await aborted(context);
    this.note(context.signal.reason.name);
    this.#openGate();
    return 'too late';
  }

  holdOnce(_, context) {
    return context.attempt === 1 ? this.hold(_, context) : context.attempt;
  }

  /** Ignores its signal, and waits for this long or for ever. */
  async dawdle(ms, context) {
    context.emit('began', Date.now());
    await (ms ? sleep(ms) : never());
  }

  /** Never yields, for this long or for ever. */
  spin(ms, context) {
    const beganAt = Date.now();
    context.emit('began', beganAt);
    while (Date.now() < beganAt + (ms ?? Infinity));
  }

  /** Marks this instance, so that a later task can fail in it and succeed in its successor. */
  doom() {
    this.#isDoomed = true;
  }

  dieIfDoomed(how) {
    return this.#isDoomed ? this.crash(how) : 'survived';
  }

  dawdleIfDoomed(ms, context) {
    return this.#isDoomed ? this.dawdle(ms, context) : 'survived';
  }

  terminateIfDoomed(options) {
    if (!this.#isDoomed) return 'survived';
    this.#context.terminateWithError(new Error('bad connection'), options);
    return never();
  }

  crash(how) {
    this.die(how);
    return never();
  }
}
