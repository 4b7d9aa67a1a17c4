// Prints what TypeScript knows of a tree, as README.md describes: node facts.js TREE
const path = require("path");
const ts = require("typescript");

const root = process.argv[2];
const program = ts.createProgram(ts.sys.readDirectory(root, [".ts", ".tsx"], ["node_modules"]), {
  target: ts.ScriptTarget.ESNext,
  moduleResolution: ts.ModuleResolutionKind.NodeJs,
  jsx: ts.JsxEmit.Preserve,
});
const checker = program.getTypeChecker();
const lines = [];

function place(node) {
  const file = node.getSourceFile();
  const { line, character } = file.getLineAndCharacterOfPosition(node.getStart());
  return `${path.relative(root, file.fileName)}:${line + 1}:${character + 1}`;
}

// Nothing for a member of a union, which is several at once.
function entity(symbol) {
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  if (!symbol || !symbol.declarations?.length || checker.getRootSymbols(symbol).length > 1) return;
  return place(symbol.declarations[0].name ?? symbol.declarations[0]);
}

function classOf(symbol, declaration) {
  const is = ts.SymbolFlags;
  if (symbol.flags & (is.Alias | is.TypeParameter | is.Module)) return;
  if (symbol.flags & is.Method) return "method";
  if (symbol.flags & is.Function) return "function";
  if (symbol.flags & (is.Property | is.Accessor)) return "member";
  if (symbol.flags & is.EnumMember) return "variable";
  if (symbol.flags & is.Type) return "type";
  return ts.findAncestor(declaration.parent, ts.isFunctionLike) ? "local" : "variable";
}

const basesOf = (declaration) =>
  (declaration.heritageClauses ?? []).flatMap((clause) => clause.types)
    .map((base) => checker.getTypeAtLocation(base).symbol).filter(Boolean);

function printHierarchy(node) {
  const seen = new Set(basesOf(node));
  for (const base of seen) {
    if (node.name) lines.push(`derived ${entity(checker.getSymbolAtLocation(node.name))} ${entity(base)}`);
  }
  for (const base of seen) {
    for (const member of node.members) {
      const above = member.name && base.members?.get(member.name.escapedText);
      if (above) lines.push(`overrides ${entity(member.symbol)} ${entity(above)}`);
    }
    base.declarations?.flatMap(basesOf).forEach((further) => seen.add(further));
  }
}

function printName(node) {
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent)) return;
  let symbol = checker.getSymbolAtLocation(node);
  if (parent.name === node && ts.isObjectLiteralExpression(parent.parent)) {
    const expected = checker.getContextualType(parent.parent);
    symbol = (expected && checker.getNonNullableType(expected).getProperty(node.text)) || symbol;
  }
  if (!entity(symbol)) return;
  const kind = symbol.declarations?.some((each) => each.name === node) && classOf(symbol, parent);
  lines.push(`${kind ? "def" : "use"} ${place(node)} ${entity(symbol)} ${node.text} ${kind || ""}`);
}

function visit(node) {
  if (ts.isIdentifier(node)) printName(node);
  if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) printHierarchy(node);
  ts.forEachChild(node, visit);
}

program.getRootFileNames().map(program.getSourceFile).forEach(visit);
console.log(lines.join("\n"));
