// A structured clone keeps neither the class of an error nor its fields, so those among a batch's results are encoded.
import { decodeError, type EncodedError, encodeError } from './error-codec.ts';

type Encoded = { results: unknown[]; errors: [index: number, error: EncodedError][] };

export function isError(result: unknown): result is Error {
  return result instanceof Error || Object.prototype.toString.call(result) === '[object Error]';
}

/** What is no array goes as it is, in a box. */
export function encodeBatch(outcome: unknown): Encoded | [unknown] {
  if (!Array.isArray(outcome) || !outcome.some(isError)) return [outcome];
  const errors = outcome.flatMap((result, index): Encoded['errors'] =>
    isError(result) ? [[index, encodeError(result)]] : [],
  );
  return { results: outcome.map((result) => (isError(result) ? undefined : result)), errors };
}

export function decodeBatch(message: unknown): unknown {
  if (Array.isArray(message)) return message[0];
  const { results, errors } = message as Encoded;
  for (const [index, error] of errors) results[index] = decodeError(error);
  return results;
}
