// Colours texts as VS Code does. It reads a JSON list of texts, and writes a list of [text, scopes] for each.

const fs = require("node:fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

async function main() {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar: async () => null });
  const grammar = await registry.addGrammar(JSON.parse(fs.readFileSync("form.tmLanguage.json", "utf8")));
  /** @type {string[]} */
  const texts = JSON.parse(fs.readFileSync(0, "utf8"));
  process.stdout.write(JSON.stringify(texts.map((text) => tokens(grammar, text))));
}

/**
 * @param {textmate.IGrammar} grammar
 * @param {string} text
 */
function tokens(grammar, text) {
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return [...tokens.map((t) => [line.slice(t.startIndex, t.endIndex), t.scopes.slice(1).join(" ")]), ["\n", ""]];
  });
}

main();
