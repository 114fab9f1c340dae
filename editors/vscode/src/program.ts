// Where the `refuso` program is.

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { workspace } from "vscode";

const FILE_NAME = process.platform === "win32" ? "refuso.exe" : "refuso";

/** The program's absolute path. Throws an error that says what to do when there is none. */
export function findProgram(): string {
  // VS Code leaves out an untrusted workspace's value: see restrictedConfigurations in package.json.
  const setting = workspace.getConfiguration("refuso").get("path", "");
  if (setting && setting !== "refuso") {
    return configuredProgram(setting);
  }
  const found = installFolders()
    .map((folder) => join(folder, FILE_NAME))
    .find(isProgram);
  if (!found) {
    throw new Error(
      'The refuso program was not found. Install it with "pipx install ." in a clone of its repository, or set refuso.path.',
    );
  }
  return found;
}

function configuredProgram(setting: string): string {
  let path = setting.replace(/^~(?=[\\/])/, homedir);
  if (!isAbsolute(path)) {
    // Even in the user's own settings, a relative path names a file that the workspace supplies.
    const folder = workspace.isTrusted && workspace.workspaceFolders?.[0];
    if (!folder) {
      throw new Error(`refuso.path is relative (${setting}), which needs an open folder that you trust.`);
    }
    path = resolve(folder.uri.fsPath, path);
  }
  const found = [path, `${path}.exe`].find(isProgram);
  if (!found) {
    throw new Error(`There is no program at ${path}. Correct refuso.path, or clear it to search the PATH.`);
  }
  return found;
}

/** The PATH, then the folders of pipx and uv, which an editor started from the desktop often lacks. */
function installFolders(): string[] {
  const { PATH, PIPX_BIN_DIR, UV_TOOL_BIN_DIR, XDG_BIN_HOME, XDG_DATA_HOME } = process.env;
  return [
    ...(PATH?.split(delimiter) ?? []),
    PIPX_BIN_DIR,
    UV_TOOL_BIN_DIR,
    XDG_BIN_HOME,
    XDG_DATA_HOME && join(XDG_DATA_HOME, "..", "bin"),
    join(homedir(), ".local", "bin"),
  ].filter((folder): folder is string => !!folder && isAbsolute(folder));
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
