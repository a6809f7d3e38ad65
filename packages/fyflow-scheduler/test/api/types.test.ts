import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';

const FOLDER = join(import.meta.dirname, 'types');
const PROGRAMS = {
  'untyped.ts': 'programs that name no type parameter compile, with every documented import',
  'workers.ts': 'worker classes are held to their contract',
  'pools.ts': 'pools carry payload and result types, and a thread pool says what cloning does to them',
  'scheduler.ts': 'run, map, addTask and addTasks are typed by pool name and by their options',
  'events.ts': 'events are typed by name',
  'limiter.ts': 'a limiter keeps the types of its functions, and a batch pool takes one payload',
  'modules.ts': 'the exports of a module give each fn its payload, its result and its streamed values',
  'cluster.ts': 'a cluster is typed by the pools of its nodes',
  'wide.ts': 'plain strings, annotations and generic wrappers compile',
};
/** Modules that the programs import, and files that are wrong on purpose. */
const OTHERS = ['exactly.ts', 'images.ts', 'with-default.ts', 'commonjs.cts', 'wrong.ts', 'misspelt.ts', 'bare.ts'];

let program: ts.Program;

beforeAll(() => {
  const files = [...Object.keys(PROGRAMS), ...OTHERS].map((name) => join(FOLDER, name));
  // What a user's project would have, not this workspace's stricter rules.
  program = ts.createProgram(files, {
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    lib: ['lib.es2022.d.ts'],
    types: ['node'],
  });
}, 60_000);

function errorsIn(file: ts.SourceFile): string[] {
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((error) => {
    const { line } = file.getLineAndCharacterOfPosition(error.start);
    return `${relative(FOLDER, file.fileName)}:${line + 1} ${ts.flattenDiagnosticMessageText(error.messageText, '\n')}`;
  });
}

test.each(Object.entries(PROGRAMS))('%s: %s', (name) => {
  expect(errorsIn(program.getSourceFile(join(FOLDER, name)))).toEqual([]);
});

test('no program is left out', () => {
  expect(readdirSync(FOLDER).sort()).toEqual([...Object.keys(PROGRAMS), ...OTHERS].sort());
});

test('a misspelt pool, function, group id or cost key is an error that lists the valid names', () => {
  const file = program.getSourceFile(join(FOLDER, 'misspelt.ts'));
  const errors = errorsIn(file);
  const mistakes = file.text.split('\n').flatMap((line, index) => {
    const names = line.match(/; \/\/ (.+)$/)?.[1].split(' ');
    return names ? [{ line, at: `misspelt.ts:${index + 1} `, names }] : [];
  });
  expect(errors).toHaveLength(mistakes.length);
  for (const { line, at, names } of mistakes) {
    // As a union of just those names, in either order, and not somewhere inside a printed type.
    const name = `"(${names.join('|')})"`;
    const union = new RegExp(`['<(]${names.map(() => name).join(' \\| ')}( \\| undefined)?['>),]`);
    expect
      .soft(
        errors.find((error) => error.startsWith(at)),
        line,
      )
      .toMatch(union);
  }
});

test('the built declarations are what is checked, and they compile under lib es2022', () => {
  const ours = program.getSourceFiles().filter(({ fileName }) => /\/packages\/[^/]+\/(dist|src)\//.test(fileName));
  expect(ours.map(({ fileName }) => fileName)).toContainEqual(expect.stringMatching(/core\/dist\/index\.d\.ts$/));
  expect(ours.flatMap(errorsIn)).toEqual([]);
});

test('the check fails for a wrong type, for any, and for an error that does not come', () => {
  expect(errorsIn(program.getSourceFile(join(FOLDER, 'wrong.ts')))).toHaveLength(3);
});
