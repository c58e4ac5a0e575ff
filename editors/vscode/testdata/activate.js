// Activates the extension in a folder, with a stand-in for VS Code that prints the errors that it is to show.
// Usage: node activate.js FOLDER FORMC trusted|untrusted

const Module = require("node:module");

const [folder, formc, trust] = process.argv.slice(2);
const nothing = () => {};
/** @type {Record<string | symbol, object>} */
const api = {
  commands: { registerCommand: nothing },
  window: { createOutputChannel: nothing, showErrorMessage: (/** @type {string} */ text) => console.log(text) },
  workspace: {
    isTrusted: trust === "trusted",
    getConfiguration: () => ({ get: () => formc }),
    onDidChangeConfiguration: nothing,
    onDidGrantWorkspaceTrust: nothing,
  },
};
const vscode = new Proxy(api, { get: (known, name) => known[name] ?? class {} }); // which the client's classes extend

const load = Module.prototype.require;
Module.prototype.require = function (/** @type {string} */ name) {
  return name === "vscode" ? vscode : load.call(this, name);
};
require(folder).activate({ subscriptions: [] });
