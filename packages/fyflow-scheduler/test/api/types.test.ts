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
};

let program: ts.Program;

beforeAll(() => {
  const files = [...Object.keys(PROGRAMS), 'wrong.ts'].map((name) => join(FOLDER, name));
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
});

function errorsIn(file: ts.SourceFile): string[] {
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((error) => {
    const { line } = file.getLineAndCharacterOfPosition(error.start);
    return `${relative(FOLDER, file.fileName)}:${line + 1} ${ts.flattenDiagnosticMessageText(error.messageText, '\n')}`;
  });
}

test.each(Object.entries(PROGRAMS))('%s: %s', (name) => {
  expect(errorsIn(program.getSourceFile(join(FOLDER, name)))).toEqual([]);
});

test('the built declarations are what is checked, and they compile under lib es2022', () => {
  const ours = program.getSourceFiles().filter(({ fileName }) => /\/packages\/[^/]+\/(dist|src)\//.test(fileName));
  expect(ours.map(({ fileName }) => fileName)).toContainEqual(expect.stringMatching(/core\/dist\/index\.d\.ts$/));
  expect(ours.flatMap(errorsIn)).toEqual([]);
});

test('the check fails for a wrong type, for any, and for an error that does not come', () => {
  expect(errorsIn(program.getSourceFile(join(FOLDER, 'wrong.ts')))).toHaveLength(3);
});
