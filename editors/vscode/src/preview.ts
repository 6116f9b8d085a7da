import * as path from "node:path";
import * as vscode from "vscode";

import { framingPage, Place, placeToShow } from "./frame";
import { Program, watch } from "./program";

/** Where the editor's window can reach the server: over SSH, the port is forwarded. */
async function reachable(address: URL): Promise<URL> {
  // In a browser that would be a proxy's address, which the server's guards refuse.
  if (vscode.env.uiKind === vscode.UIKind.Web) return address;
  const forwarded = await vscode.env.asExternalUri(vscode.Uri.parse(address.origin));
  return new URL(address.hash, forwarded.toString(true));
}

async function show(place: Place, viewColumn: vscode.ViewColumn): Promise<void> {
  const document = await vscode.workspace.openTextDocument(place.file);
  const line = document.lineAt(Math.min(place.line, document.lineCount) - 1);
  const before = Array.from(line.text).slice(0, place.column - 1).join("");
  const start = line.range.start.with({ character: before.length });
  const selection = document.getWordRangeAtPosition(start) ?? new vscode.Range(start, start);
  // The keys stay with the preview, where the next thing may be to move a vertex.
  await vscode.window.showTextDocument(document, { viewColumn, selection, preserveFocus: true });
}

/** A panel, and a `sdlrender --watch`, for each scene. */
export class Previews implements vscode.Disposable {
  private readonly panels = new Map<string, vscode.WebviewPanel>();

  /** Lasts until the panel is closed, and fails if the program does. */
  async open(program: Program, scene: string): Promise<void> {
    const known = this.panels.get(scene);
    if (known) return known.reveal(undefined, true);

    const textColumn = vscode.window.activeTextEditor?.viewColumn ?? vscode.ViewColumn.One;
    const panel = vscode.window.createWebviewPanel(
      "sdlrender.preview",
      `Preview ${path.basename(scene)}`,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [] },
    );
    const closed = new AbortController();
    this.panels.set(scene, panel);
    panel.onDidDispose(() => {
      this.panels.delete(scene);
      closed.abort();
    });
    panel.webview.onDidReceiveMessage(async (message: unknown) => {
      const place = placeToShow(message, program.folder);
      if (place) await show(place, textColumn);
    });
    try {
      const { address, ended } = await watch(program, scene, closed.signal);
      await Promise.all([ended, reachable(address).then((page) => (panel.webview.html = framingPage(page)))]);
    } catch (error) {
      if (!closed.signal.aborted) throw error;
    } finally {
      panel.dispose();
    }
  }

  dispose(): void {
    for (const panel of this.panels.values()) panel.dispose();
  }
}
