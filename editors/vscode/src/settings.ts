import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

import { Program } from "./program";

/** The program as the user has set it up: for a scene, or without one for the language server. */
export function configuredProgram(output: vscode.OutputChannel, scene?: vscode.Uri): Program {
  const settings = vscode.workspace.getConfiguration("sdlrender");
  const root = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const command = settings.get("path", "") || "sdlrender";
  const options = [
    ...settings.get<string[]>("arguments", []),
    ...(scene ? settings.get<string[]>("renderArguments", []) : []),
    ...(vscode.workspace.isTrusted ? [] : ["--sandbox"]),
  ];
  return {
    command: command.includes("/") ? path.resolve(root ?? homedir(), command.replace(/^~(?=\/)/, homedir())) : command,
    options,
    folder: root ?? (scene ? path.dirname(scene.fsPath) : homedir()),
    log: (text) => output.append(text),
  };
}
