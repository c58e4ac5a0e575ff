// Starts `formc lsp`, which does all but the colouring.

const { execFile } = require("node:child_process");
const { homedir } = require("node:os");
const path = require("node:path");
const { promisify } = require("node:util");
const vscode = require("vscode");
const lsp = require("vscode-languageclient/node");

/** @type {lsp.LanguageClient | undefined} */
let client;
/** Each start or stop waits for the one before it. */
let queue = Promise.resolve();

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  const output = vscode.window.createOutputChannel("formc", { log: true });
  const restart = () => enqueue(() => stop().then(() => start(output)));
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("formc.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("formc.path") && restart()),
  );
  return restart();
};

exports.deactivate = () => enqueue(stop);

/** @param {() => Promise<void>} step */
function enqueue(step) {
  queue = queue.then(step, step);
  return queue;
}

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

/** @param {vscode.LogOutputChannel} outputChannel */
async function start(outputChannel) {
  if (!vscode.workspace.isTrusted) return; // Windows would look for the program in the workspace first
  const command = program();
  try {
    await promisify(execFile)(command, ["version"]);
  } catch (error) {
    void reportMissing(command, /** @type {NodeJS.ErrnoException} */ (error));
    return;
  }
  const documentSelector = [
    { language: "form", scheme: "file" },
    { language: "form", scheme: "untitled" },
  ];
  client = new lsp.LanguageClient("formc", { command, args: ["lsp"] }, { documentSelector, outputChannel });
  await client.start();
  shareShadersAndLevels(client);
}

/** Gives the name or the whole path that the setting means. */
function program() {
  const setting = vscode.workspace.getConfiguration("formc").get("path", "").trim() || "formc";
  if (!/[\\/]/.test(setting)) return setting;
  if (/^~[\\/]/.test(setting)) return path.join(homedir(), setting.slice(1));
  return path.resolve(vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir(), setting);
}

/**
 * @param {string} command
 * @param {NodeJS.ErrnoException} error
 */
async function reportMissing(command, error) {
  const reason = error.code === "ENOENT" ? "was not found" : `does not run (${error.message.trim()})`;
  const message = `"${command}" ${reason}, so Forms are not checked. Put formc on PATH, or set formc.path.`;
  if (await vscode.window.showErrorMessage(message, "Open the Setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "formc.path");
  }
}

/**
 * Sends their unsaved text, and leaves hovers and formatting in them to their own extensions.
 * The server itself watches those on the disk.
 * @param {lsp.LanguageClient} client
 */
function shareShadersAndLevels(client) {
  const documentSelector = [{ scheme: "file", pattern: "**/*.{wgsl,slang,txt}" }];
  const sync = client.initializeResult?.capabilities.textDocumentSync;
  const syncKind = (typeof sync === "object" ? sync.change : sync) ?? lsp.TextDocumentSyncKind.Full;
  const registration = { id: "shaders and levels", registerOptions: { documentSelector, syncKind } };
  client.getFeature(lsp.DidOpenTextDocumentNotification.method).register(registration);
  client.getFeature(lsp.DidChangeTextDocumentNotification.method).register(registration);
  client.getFeature(lsp.DidCloseTextDocumentNotification.method).register(registration);
}
