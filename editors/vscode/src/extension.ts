import * as path from "node:path";
import * as vscode from "vscode";

import { LanguageServer } from "./language";
import { Previews } from "./preview";
import { Program, render } from "./program";
import { configuredProgram } from "./settings";

let server: LanguageServer | undefined;
let lastScene: vscode.Uri | undefined;
const deactivated = new AbortController();

/** From an include, or a picture, the commands go on with the scene that they last had. */
async function savedScene(chosen?: vscode.Uri): Promise<vscode.Uri> {
  const file = chosen instanceof vscode.Uri ? chosen : vscode.window.activeTextEditor?.document.uri;
  if (file?.scheme === "untitled") throw new Error("Save the scene to a file first.");
  if (file?.scheme === "file" && /\.(sdl|pov|json)$/i.test(file.path)) lastScene = file;
  const scene = lastScene;
  if (!scene) throw new Error("Open a .sdl, .pov or .json scene first.");
  for (const document of vscode.workspace.textDocuments) {
    const mayBeRead = document.languageId === "pov" || document.uri.fsPath === scene.fsPath;
    if (mayBeRead && document.isDirty && !document.isUntitled && !(await document.save())) {
      throw new Error(`${path.basename(document.fileName)} could not be saved.`);
    }
  }
  return scene;
}

async function renderAndShow(program: Program, scene: string): Promise<void> {
  const stop = new AbortController();
  deactivated.signal.addEventListener("abort", () => stop.abort(), { signal: stop.signal });
  const picture = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: `Rendering ${path.basename(scene)}`, cancellable: true },
    (_, cancellation) => {
      cancellation.onCancellationRequested(() => stop.abort());
      return render(program, scene, stop.signal);
    },
  );
  if (stop.signal.aborted) return;
  const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
  await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(picture), beside);
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("sdlrender");
  const previews = new Previews();
  const languageServer = (server = new LanguageServer(output));

  const sceneCommand = (name: string, run: (program: Program, scene: string) => Promise<void>): vscode.Disposable =>
    vscode.commands.registerCommand(name, (chosen?: vscode.Uri) => {
      savedScene(chosen)
        .then((scene) => run(configuredProgram(output, scene), scene.fsPath))
        .catch(async (error: Error) => {
          // A notification makes a link of `[text](command:name)`, and an error can quote the scene.
          if (await vscode.window.showErrorMessage(error.message.replaceAll("](", "] ("), "Show Output")) output.show();
        });
    });

  context.subscriptions.push(
    output,
    previews,
    sceneCommand("sdlrender.render", renderAndShow),
    sceneCommand("sdlrender.preview", (program, scene) => previews.open(program, scene)),
    vscode.commands.registerCommand("sdlrender.restart", () => languageServer.restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => languageServer.restart()),
    vscode.workspace.onDidChangeConfiguration(() => languageServer.followSettings()),
  );
  await languageServer.restart();
}

export async function deactivate(): Promise<void> {
  deactivated.abort();
  await server?.end();
}
