import { deepStrictEqual } from 'node:assert';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { RetryAfterError, TimeoutError, WorkerTerminationError } from '../../src/base/errors.ts';
import { decodeError, encodeError } from '../../src/workers/protocol/error-codec.ts';

const cross = (thrown): any => decodeError(structuredClone(encodeError(thrown)));

const KINDS = [Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError, TimeoutError];
const data = fc.anything({
  key: fc.oneof(fc.string({ maxLength: 3 }), fc.constantFrom('__proto__', 'constructor', 'errors', 'value')),
  maxDepth: 2,
  withBigInt: true,
  withMap: true,
  withNullPrototype: true,
  withSet: true,
  withTypedArray: true,
});

test('a thrown value that is no error arrives as structured clone would deliver it', () => {
  fc.assert(
    fc.property(data, (value) => deepStrictEqual(cross(value), structuredClone(value))),
    { seed: 1, numRuns: 500 },
  );
});

test('each error in a chain of causes keeps its class, text, stack and fields', () => {
  const links = fc.array(fc.tuple(fc.constantFrom(...KINDS), fc.string(), data), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(links, (chain) => {
      let sent = chain.reduce(
        (cause, [Kind, message, detail]) => Object.assign(new Kind(message, { cause }), { detail }),
        'root',
      );
      let arrived = cross(sent);
      for (; sent !== 'root'; sent = sent.cause, arrived = arrived.cause) {
        expect(Object.getPrototypeOf(arrived)).toBe(Object.getPrototypeOf(sent));
        expect([arrived.name, arrived.message, arrived.stack]).toEqual([sent.name, sent.message, sent.stack]);
        deepStrictEqual({ ...arrived }, structuredClone({ ...sent }));
      }
      expect(arrived).toBe('root');
    }),
    { seed: 1 },
  );
});

test('our own errors keep what the scheduler reads from them', () => {
  const deferral = cross(new RetryAfterError(250, { groups: ['api'] }));
  expect([deferral instanceof RetryAfterError, deferral.retryAfterMs, deferral.groups]).toEqual([true, 250, ['api']]);
  expect(cross(new WorkerTerminationError('gone', { canRestart: false })).metadata).toEqual({ canRestart: false });
});

test('a subclass of one of ours arrives as ours', () => {
  class Throttled extends RetryAfterError {}
  expect(cross(new Throttled(5))).toBeInstanceOf(RetryAfterError);
});

test('an error that is held twice, or holds itself, arrives as one', () => {
  const inner = new RangeError('inner');
  const outer = new AggregateError([inner, inner], 'outer');
  inner.cause = outer;
  const { errors } = cross(outer);
  expect(errors[0]).toBe(errors[1]);
  expect(errors[0].cause.errors).toBe(errors);
});

const revoked = Proxy.revocable({}, {});
revoked.revoke();

test.each([
  ['a function', { value() {} }],
  ['a symbol', { value: Symbol('s') }],
  ['a promise', { value: Promise.resolve() }],
  ['a WeakMap', { value: new WeakMap() }],
  ['a revoked proxy', { value: revoked.proxy }],
  ['a getter that throws', { get: () => JSON.parse('{') }],
])('a field that is %s costs the error nothing else', (_, field) => {
  const error = Object.assign(new TypeError('kept'), { before: 1 });
  Object.assign(Object.defineProperty(error, 'odd', { ...field, enumerable: true }), { after: 2 });
  expect(cross(error)).toMatchObject({ name: 'TypeError', message: 'kept', before: 1, after: 2 });
});

test.each([
  ['function', () => () => {}],
  ['symbol', () => Symbol('s')],
  ['object', () => revoked.proxy],
])('a thrown %s that cannot be cloned becomes an error that says so', (type, make) => {
  expect(cross(make()).message).toMatch(new RegExp(`${type}.*cloned`));
});

test('a chain of causes deeper than the stack keeps its top', () => {
  let error = new Error('0');
  for (let n = 1; n <= 20_000; n++) error = Object.assign(Object.create(Error.prototype), { cause: error, n });
  expect([cross(error).n, cross(error).cause.n]).toEqual([20_000, 19_999]);
});
