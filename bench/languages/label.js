// Prints "USE DEFINITION...", each as PATH:LINE:COL, for the names in JavaScript or TypeScript files.
//
//     NODE_PATH=/usr/share/nodejs node label.js FILE...
const ts = require("typescript");

const names = process.argv.slice(2);
const program = ts.createProgram(names, {
  allowJs: true,
  target: ts.ScriptTarget.ESNext,
  moduleResolution: ts.ModuleResolutionKind.NodeJs,
});
const checker = program.getTypeChecker();

function place(node) {
  const file = node.getSourceFile();
  const { line, character } = file.getLineAndCharacterOfPosition(node.getStart());
  return `${file.fileName}:${line + 1}:${character + 1}`;
}

function visit(node) {
  let symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  const defined = (symbol?.declarations ?? []).map(ts.getNameOfDeclaration);
  const here = defined.filter((name) => name && names.includes(name.getSourceFile().fileName));
  if (here.length > 0 && !here.includes(node)) console.log(place(node), ...here.map(place));
  ts.forEachChild(node, visit);
}

names.forEach((name) => visit(program.getSourceFile(name)));
