import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { cannotStart } from "./program";
import { configuredProgram } from "./settings";

/** Keeps `sdlrender --lsp` running. */
export class LanguageServer {
  private client?: LanguageClient;
  /** Starts and stops happen one after another. */
  private latest = Promise.resolve();
  private settings = "";
  private readonly files = vscode.workspace.createFileSystemWatcher("**/*.{sdl,pov,inc}");

  constructor(private readonly output: vscode.OutputChannel) {}

  /** Compares the values: a remote window may deliver `sdlrender.path` late, in a change that does not name it. */
  async followSettings(): Promise<void> {
    if (JSON.stringify(configuredProgram(this.output)) !== this.settings) await this.restart();
  }

  restart(): Promise<void> {
    this.settings = JSON.stringify(configuredProgram(this.output));
    return (this.latest = this.latest.then(() => this.stop()).then(() => this.start()));
  }

  async end(): Promise<void> {
    await this.latest;
    await this.stop();
    this.files.dispose();
  }

  private async start(): Promise<void> {
    const { command, options, folder } = configuredProgram(this.output);
    const client = new LanguageClient(
      "sdlrender",
      { command, args: [...options, "--lsp"], options: { cwd: folder } },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "pov" })),
        outputChannel: this.output,
        synchronize: { fileEvents: this.files },
      },
    );
    try {
      await client.start();
      this.client = client;
    } catch {
      void vscode.window.showErrorMessage(cannotStart(command), "Open Settings").then((chosen) => {
        if (chosen) void vscode.commands.executeCommand("workbench.action.openSettings", "sdlrender");
      });
    }
  }

  private async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: Error) => this.output.appendLine(error.message));
  }
}
