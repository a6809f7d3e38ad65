import { join } from 'node:path';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';

const PACKAGES = join(import.meta.dirname, '../../..');
/** What programs import. The other entry points are for the packages themselves. */
const ENTRY_POINTS = {
  'fyflow-scheduler': ['index', 'node', 'web', 'node-worker', 'web-worker', 'trace'],
  core: ['index', 'worker', 'trace'],
  limits: ['index', 'store'],
  'runtime-node': ['index', 'worker'],
  'runtime-web': ['index', 'worker'],
  redis: ['index'],
  bullmq: ['index'],
  otel: ['index'],
  inspector: ['index'],
};
/** Types that a program may pass along, but whose members are for the library. */
const OPAQUE = new Set(['InlineWrapper', 'ThreadWrapper', 'Grantor', 'LimitStore']);
const MAIN_CALLS = [
  ...['constructor', 'run', 'map', 'stream', 'proxy', 'addTask', 'addTasks', 'cancel', 'explain', 'shutdown'].map(
    (member) => `FyflowScheduler.${member}`,
  ),
  ...['constructor', 'inline', 'module', 'fromWorker'].map((member) => `WorkerManagerConstructor.${member}`),
  ...['run', 'map', 'enqueue', 'result'].map((member) => `Cluster.${member}`),
  ...[
    'FyflowTask',
    'ConcurrentLimitGroup',
    'KeyedConcurrentLimitGroup',
    'RateLimitGroup',
    'KeyedRateLimitGroup',
    'UnitGroup',
  ].map((name) => `${name}.constructor`),
  ...['WorkerPool.broadcast', 'WorkerPool.setConfig', 'TaskWorkerContext.run', 'TaskWorkerContext.spawnTask'],
  ...['createLimiter', 'expose', 'redisStore', 'connect', 'serve', 'recordTrace'],
];

interface Hover {
  name: string;
  where: string;
  hasText: boolean;
  hasExample: boolean;
}

/** One for each export of these files, and for each member and overload of the types that those lead to. */
function hoversOf(files: string[]): Hover[] {
  const program = ts.createProgram(files, {
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    types: [],
  });
  const checker = program.getTypeChecker();
  const hovers: Hover[] = [];
  const seen = new Set<ts.Node>();

  const declarationsOf = (symbol: ts.Symbol | undefined) =>
    (
      (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? []
    ).filter(
      (node) => !node.getSourceFile().fileName.includes('/node_modules/') && !ts.isTypeParameterDeclaration(node),
    );

  function note(node: ts.Declaration): void {
    // An overload has to have its own text. Any other member may inherit it.
    const symbol = node.kind === ts.SyntaxKind.Constructor ? undefined : symbolOf(node);
    const source = ts.isFunctionLike(node) && !ts.isAccessor(node) ? checker.getSignatureFromDeclaration(node) : symbol;
    const own = ts.getJSDocCommentsAndTags(node).some((doc) => doc.comment);
    const inherited = symbol?.declarations.length === 1 && source.getDocumentationComment(checker).length > 0;
    const file = node.getSourceFile();
    hovers.push({
      name: nameOf(node),
      where: `${file.fileName.slice(PACKAGES.length + 1)}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`,
      hasText: own || inherited,
      hasExample: ts.getJSDocTags(node).some((tag) => tag.tagName.text === 'example' && tag.comment),
    });
  }

  function symbolOf(node: ts.Declaration): ts.Symbol | undefined {
    const name = ts.getNameOfDeclaration(node);
    return name && checker.getSymbolAtLocation(name);
  }

  function walk(node: ts.Node): void {
    if (seen.has(node) || OPAQUE.has(nameOf(node)) || ts.isTypeParameterDeclaration(node)) return;
    seen.add(node);
    if (ts.isClassElement(node) || ts.isTypeElement(node)) {
      const isHidden = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier;
      if (isHidden || (node.name && ts.isPrivateIdentifier(node.name)) || picksOverload(node)) return;
      if (!ts.isIndexSignatureDeclaration(node)) note(node);
    }
    if (ts.isTypeReferenceNode(node)) declarationsOf(checker.getSymbolAtLocation(node.typeName)).forEach(walk);
    if (ts.isExpressionWithTypeArguments(node))
      declarationsOf(checker.getSymbolAtLocation(node.expression)).forEach(walk);
    // What a conditional type tests for is never shown.
    else if (ts.isConditionalTypeNode(node)) [node.trueType, node.falseType].forEach(walk);
    else ts.forEachChild(node, walk);
  }

  const exported = new Set(
    files.flatMap((file) =>
      checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).flatMap(declarationsOf),
    ),
  );
  for (const node of exported) {
    note(node);
    walk(node);
  }
  return hovers;
}

/** As in `options: MapOptions & { settled: true }`, where the text comes from `MapOptions`. */
function picksOverload(node: ts.Node): boolean {
  const isLiteral = ts.isPropertySignature(node) && node.type && ts.isLiteralTypeNode(node.type);
  return isLiteral && ts.isIntersectionTypeNode(node.parent.parent) && ts.isParameter(node.parent.parent.parent);
}

function nameOf(node: ts.Node): string {
  const names: string[] = [];
  for (let at = node; !ts.isSourceFile(at); at = at.parent) {
    const constructs = ts.isConstructorDeclaration(at) || ts.isConstructSignatureDeclaration(at);
    const name = constructs ? 'constructor' : (at as ts.NamedDeclaration).name?.getText();
    if (name) names.unshift(name);
  }
  return names.join('.');
}

let hovers: Hover[];

beforeAll(() => {
  hovers = hoversOf(
    Object.entries(ENTRY_POINTS).flatMap(([folder, names]) =>
      names.map((name) => join(PACKAGES, folder, 'dist', `${name}.d.ts`)),
    ),
  );
}, 60_000);

test('every public member has hover text', () => {
  expect(hovers.filter(({ hasText }) => !hasText).map(({ name, where }) => `${where} ${name}`)).toEqual([]);
});

test('every main call has an example', () => {
  const shown = new Set(hovers.filter(({ hasExample }) => hasExample).map(({ name }) => name));
  expect(MAIN_CALLS.filter((name) => !shown.has(name))).toEqual([]);
});

test('the check finds a bare export, member, overload and nested field, and tells an example from text', () => {
  const found = hoversOf([join(import.meta.dirname, 'types/bare.ts')]);
  const bare = found.filter(({ hasText }) => !hasText).map(({ name }) => name);
  expect(bare.sort()).toEqual([
    'Half.call',
    'Half.call.options.nested',
    'Half.constructor',
    'Unexported.field',
    'bare',
  ]);
  expect(found.filter(({ hasExample }) => hasExample).map(({ name }) => name)).toEqual(['Half.call']);
}, 60_000);
