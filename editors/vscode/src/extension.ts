// Starts the refuso language server and keeps it in step with the settings. The server does the rest.

import { homedir } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { commands, ExtensionContext, LogOutputChannel, window, workspace } from "vscode";
import { DidChangeConfigurationNotification, InitializeParams, LanguageClient, State } from "vscode-languageclient/node";
import { findProgram } from "./program";
import { Status, StatusParams } from "./status";

// What a person writes in. Left out are read-only views, such as the old side of a diff.
const SCHEMES = ["file", "untitled", "vscode-notebook-cell", "vscode-scm"];

/** Has diagnostics pushed. The library pulls only for open tabs, which leaves out the commit message box. */
class PushClient extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    delete params.capabilities.textDocument?.diagnostic;
  }
}

let client: LanguageClient | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("refuso", { log: true });
  const status = new Status();
  // Restarts take turns, so that two servers never run at once.
  let restarted = Promise.resolve();
  const restart = () => (restarted = restarted.then(deactivate).then(() => start(log, status)));

  context.subscriptions.push(
    log,
    status,
    commands.registerCommand("refuso.restart", restart),
    commands.registerCommand("refuso.fixAllInFile", () =>
      commands.executeCommand("editor.action.sourceAction", { kind: "source.fixAll.refuso", apply: "first" }),
    ),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("refuso.path") || change.affectsConfiguration("refuso.fileTypes")) {
        void restart();
      } else if (change.affectsConfiguration("refuso") && client?.needsStop()) {
        // The server answers by asking for each folder's settings.
        void client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
      }
    }),
  );
  void restart();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  // This fails for a server that has already died, which is as good as stopped.
  await stopping?.dispose().catch(() => undefined);
}

async function start(log: LogOutputChannel, status: Status): Promise<void> {
  status.reset();
  try {
    client = createClient(findProgram(), log, status);
    // A program that never answers must not hold up the restart that would replace it.
    await Promise.race([client.start(), delay(15_000)]);
  } catch (error) {
    const trouble = error instanceof Error ? error.message : String(error);
    status.reset(trouble);
    // Once there is a client, it reports its own failures.
    if (!client) {
      void offerHelp(trouble);
    }
  }
}

function createClient(command: string, log: LogOutputChannel, status: Status): LanguageClient {
  log.info(`Starting ${command}`);
  const switches = workspace.getConfiguration("refuso").get<Record<string, boolean>>("fileTypes", {});
  const fileTypes = Object.keys(switches).filter((language) => switches[language]);
  const created = new PushClient(
    "refuso",
    // Not started in the workspace, where a file such as .python-version can redirect a shim.
    { command, args: ["--stdio"], options: { cwd: homedir() } },
    {
      documentSelector: SCHEMES.flatMap((scheme) => fileTypes.map((language) => ({ scheme, language }))),
      notebookDocumentOptions: {
        filterCells: (_, cells) => cells.filter((cell) => fileTypes.includes(cell.document.languageId)),
      },
      initializationOptions: () => {
        const { languages, level, words } = workspace.getConfiguration("refuso");
        return { languages, level, words, status: true };
      },
      outputChannel: log,
    },
  );
  created.onNotification("refuso/status", (params: StatusParams) => status.report(params));
  created.onDidChangeState(({ newState }) => {
    if (created === client) {
      status.reset(newState === State.Stopped ? "The refuso server has stopped." : undefined);
    }
  });
  return created;
}

async function offerHelp(trouble: string): Promise<void> {
  const choice = await window.showErrorMessage(trouble, "Try Again", "Open Settings");
  if (choice === "Try Again") {
    await commands.executeCommand("refuso.restart");
  } else if (choice === "Open Settings") {
    await commands.executeCommand("workbench.action.openSettings", "refuso.path");
  }
}
