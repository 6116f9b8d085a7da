#!/usr/bin/env python3
"""Time the language server's answers in a long scene, each straight after an edit, as an editor waits for them."""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent

PART = """// Part {n}.
#declare Tint{n} = rgb <0.8, 0.{n}, 0.1>;
#macro Part{n}(At, Radius)
#local Top = At + Size*y;
  union {{
    cylinder {{ At, Top, Radius pigment {{ Tint{n} }} }}
    sphere {{ Top, max(Radius, 0.2) pigment {{ Red }} }}
  }}
#end
object {{ Part{n}(<{n}, 0, 0>, Size) rotate {n}*y }}
"""
LAST_LINE = "sphere { 0, Size }"
CAPABILITIES = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}
METHODS = "hover definition completion signatureHelp documentSymbol references rename documentColor formatting"


def time_answers(server: "subprocess.Popen[bytes]", folder: Path, lines: int, runs: int) -> None:
    def send(**message: Any) -> None:
        assert server.stdin
        body = json.dumps(message).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()

    def ask(method: str, parameters: Any) -> float:
        """Returns the time at which the answer had arrived."""
        assert server.stdout
        send(id=1, method=method, params=parameters)
        while True:
            body = server.stdout.read(int(server.stdout.readline().split()[1]) + 2)
            arrived, message = time.monotonic(), json.loads(body)
            if "id" in message:
                assert message.get("result"), message
                return arrived

    text = '#include "colors.inc"\n#declare Size = 1;\n' + "".join(PART.format(n=n) for n in range(lines // 10))
    document = {"uri": (folder / "long.sdl").as_uri()}
    question = {"textDocument": document, "newName": "Height", "options": {"tabSize": 2},
                "position": {"line": text.count("\n"), "character": LAST_LINE.index("Size")}}
    ask("initialize", {"capabilities": CAPABILITIES, "rootUri": folder.as_uri()})
    send(method="textDocument/didOpen", params={"textDocument": {**document, "text": text}})
    print("| Request | Median ms | Slowest ms |\n|---|---|---|")
    for method in METHODS.split():
        waits = []
        for run in range(runs):
            start = time.monotonic()
            send(method="textDocument/didChange",
                 params={"textDocument": document, "contentChanges": [{"text": f"{text}{LAST_LINE} // {run}"}]})
            waits.append(1000 * (ask(f"textDocument/{method}", question) - start))
        print(f"| {method} | {statistics.median(waits):.0f} | {max(waits):.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--renderer", type=Path, default=ROOT / "build/sdlrender")
    parser.add_argument("--lines", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
            [options.renderer, "--lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        time_answers(server, Path(folder), options.lines, options.runs)
        server.kill()


if __name__ == "__main__":
    main()
