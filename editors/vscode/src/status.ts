// The status bar item: the active file's languages, or why nothing is checked.

import { Disposable, StatusBarAlignment, ThemeColor, Uri, window, workspace } from "vscode";

export interface StatusParams {
  uri: string;
  languages: string[];
}

export class Status implements Disposable {
  private readonly item = window.createStatusBarItem("refuso.status", StatusBarAlignment.Right);
  private readonly languages = new Map<string, string[]>();
  private trouble: string | undefined;
  private readonly resources = Disposable.from(
    this.item,
    window.onDidChangeActiveTextEditor(() => this.render()),
    workspace.onDidCloseTextDocument((document) => {
      this.languages.delete(document.uri.toString());
      this.render();
    }),
  );

  constructor() {
    this.item.name = "refuso";
  }

  report({ uri, languages }: StatusParams): void {
    this.languages.set(Uri.parse(uri).toString(), languages);
    this.render();
  }

  /** Forgets what the last server reported, and shows the trouble if there is any. */
  reset(trouble?: string): void {
    this.languages.clear();
    this.trouble = trouble;
    this.render();
  }

  dispose(): void {
    this.resources.dispose();
  }

  private render(): void {
    const { item, trouble } = this;
    const languages = this.languages.get(window.activeTextEditor?.document.uri.toString() ?? "");
    if (trouble) {
      item.text = "$(warning) refuso";
      item.tooltip = `${trouble} Click to try again.`;
      item.command = "refuso.restart";
    } else if (languages) {
      item.text = languages.length ? `refuso: ${languages.join(", ")}` : "refuso";
      item.tooltip = "The languages detected in this file. Click for the settings.";
      item.command = { title: "Settings", command: "workbench.action.openSettings", arguments: ["refuso"] };
    } else {
      item.hide();
      return;
    }
    item.backgroundColor = trouble ? new ThemeColor("statusBarItem.warningBackground") : undefined;
    item.show();
  }
}
