// Gives each declaration file in dist/ that names `Symbol.asyncDispose` the lib that a program's own `lib` may lack.
// tsup drops such a reference from the source, and its banner would reach the entries, where `deno publish` bans it.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

for (const name of readdirSync('dist').filter((file) => file.endsWith('.d.ts'))) {
  const text = readFileSync(`dist/${name}`, 'utf8');
  if (text.includes('Symbol.asyncDispose')) {
    writeFileSync(`dist/${name}`, `/// <reference lib="esnext.disposable" />\n${text}`);
  }
}
