// The panel's own page, which only frames the preview's, and the messages that it passes on.

import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import * as path from "node:path";

export interface Place {
  file: string;
  /** From 1, like the column, which counts characters. */
  line: number;
  column: number;
}

/** The server lets a page be framed only by someone who already knows its token. */
export function framedAddress(address: URL): URL {
  const framed = new URL(address);
  framed.searchParams.set("framed", address.hash.slice(1));
  return framed;
}

export function framingPage(address: URL): string {
  const nonce = randomUUID();
  const escaped = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const policy = `default-src 'none'; frame-src ${address.origin}; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta http-equiv="Content-Security-Policy" content="${escaped(policy)}">
<style nonce="${nonce}">iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0; }</style>
</head>
<body>
<iframe title="Live preview" allow="clipboard-write" src="${escaped(framedAddress(address).href)}"></iframe>
<script nonce="${nonce}">
  const editor = acquireVsCodeApi();
  const frame = document.querySelector("iframe");
  addEventListener("message", (event) => {
    if (event.source === frame.contentWindow && event.origin === new URL(frame.src).origin) {
      editor.postMessage(event.data);
    }
  });
</script>
</body>
</html>`;
}

function isPlace(value: Partial<Place> | null): value is Place {
  const counts = (number: unknown): boolean => Number.isInteger(number) && (number as number) >= 1;
  return typeof value?.file === "string" && counts(value.line) && counts(value.column);
}

/** The first of a message's places that is in a file. A shape from a built-in include is shown at its call. */
export function placeToShow(message: unknown, folder: string): Place | undefined {
  const places = (message as { places?: unknown } | null)?.places;
  return (Array.isArray(places) ? places : [])
    .filter(isPlace)
    .map(({ file, line, column }) => ({ file: path.resolve(folder, file), line, column }))
    .find(({ file }) => statSync(file, { throwIfNoEntry: false })?.isFile());
}
