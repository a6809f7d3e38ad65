import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

// Loaded at first use, so that the start of every other job's worker does not pay for them.
const load = createRequire(import.meta.url);

function countTokens(source: string): number | 'not JavaScript' {
  const acorn: typeof import('acorn') = load('acorn');
  for (const sourceType of ['module', 'commonjs'] as const) {
    let tokens = 0;
    try {
      acorn.parse(source, { ecmaVersion: 'latest', sourceType, onToken: () => tokens++ });
      return tokens;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return 'not JavaScript';
}

export function parseAndHash(path: string) {
  const crypto: typeof import('node:crypto') = load('node:crypto');
  const bytes = readFileSync(path);
  return {
    sha256: crypto.createHash('sha256').update(bytes).digest('hex'),
    tokens: /\.[cm]?js$/.test(path) ? countTokens(bytes.toString()) : 0,
  };
}
