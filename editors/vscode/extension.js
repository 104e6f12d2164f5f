// Starts `hullwright lsp`, and starts it again when its settings change.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;
/** Restarts take turns, so that there is never a second server. */
let turn = Promise.resolve();

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.stop();
}

async function start() {
  const settings = vscode.workspace.getConfiguration("hullwright");
  const command = settings.get("path", "hullwright");
  const packs = settings.get("content", /** @type {string[]} */ ([])).map((folder) => `--content=${folder}`);
  const args = ["lsp", ...packs, ...(settings.get("builtIn") ? ["--built-in"] : [])];
  const documentSelector = [{ scheme: "file", pattern: "**/*.yml" }];
  client = new LanguageClient("hullwright", "Hullwright", { command, args }, { documentSelector });
  await client.start().catch(() => {
    const help = "Install it, or put its whole path in the setting hullwright.path.";
    vscode.window.showErrorMessage(`The command "${command}" could not be started. ${help}`);
  });
}

function restart() {
  turn = turn.then(stop).then(start, start);
  return turn;
}

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("hullwright.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("hullwright") && restart()),
  );
  return restart();
};

exports.deactivate = () => turn.then(stop);
