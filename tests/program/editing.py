"""A plain client of `sdlrender --lsp`."""

import json
import subprocess
from typing import Any

from harness import ProgramTest

PARTS = "#declare Oak = rgb <0.5, 0.3, 0.1>;\n\n// A *fence* post.\n#macro Post(At, Radius)\n" \
        "  cylinder { At, At + y, Radius pigment { Oak } }\n#end\n"


class ServerTest(ProgramTest):
    options: list[str] = ["--time-limit", "100"]
    capabilities: dict[str, Any] = {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "rename": {"prepareSupport": True}}

    def setUp(self) -> None:
        super().setUp()
        self.environment.update(SDLRENDER_POVRAY_INCLUDES="", XDG_CACHE_HOME="")
        self.server = subprocess.Popen(["sdlrender", "--lsp", *self.options], cwd=self.folder, env=self.environment,
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(self.stop)
        self.versions: dict[str, int] = {}
        greeting = {"capabilities": {"textDocument": self.capabilities}, "rootUri": self.folder.as_uri()}
        self.offered = self.ask("initialize", greeting)["result"]["capabilities"]

    def stop(self) -> None:
        with self.server:
            self.assertIsNone(self.ask("shutdown", None)["result"])
            self.send(method="exit")
            self.server.communicate()  # Diagnostics may still be on their way.
        self.assertEqual(self.server.returncode, 0)

    def send_bytes(self, body: bytes) -> None:
        assert self.server.stdin
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def send(self, **message: Any) -> None:
        self.send_bytes(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def receive(self) -> Any:
        assert self.server.stdout
        length = int(self.server.stdout.readline().removeprefix(b"Content-Length:"))
        return json.loads(self.server.stdout.read(length + 2))

    def ask(self, method: str, parameters: Any) -> Any:
        self.send(id=1, method=method, params=parameters)
        while "id" not in (message := self.receive()):
            pass
        return message

    def uri(self, name: str) -> str:
        return (self.folder / name).as_uri()

    def type(self, text: str, name: str = "scene.sdl") -> None:
        version = self.versions[name] = self.versions.get(name, 0) + 1
        document = {"uri": self.uri(name), "version": version}
        if version == 1:
            self.send(method="textDocument/didOpen", params={"textDocument": {**document, "text": text}})
        else:
            self.send(method="textDocument/didChange",
                      params={"textDocument": document, "contentChanges": [{"text": text}]})

    def next_diagnostics(self, name: str = "scene.sdl") -> Any:
        while True:
            published = self.receive()["params"]
            if (published["uri"], published.get("version")) == (self.uri(name), self.versions.get(name)):
                return sorted(published["diagnostics"], key=lambda found: found["range"]["start"]["line"])

    def finds(self, text: str, *expected: tuple[int, str], name: str = "scene.sdl") -> Any:
        """Each expectation is a line, from 1, and part of a message."""
        self.type(text, name)
        found = self.next_diagnostics(name)
        self.assertEqual([item["range"]["start"]["line"] + 1 for item in found], [line for line, _ in expected], found)
        for item, (_, words) in zip(found, expected):
            self.assertIn(words, item["message"])
        return found

    def reply(self, method: str, text: str, name: str = "scene.sdl", **more: Any) -> Any:
        """`$` marks the cursor."""
        self.type(text.replace("$", ""), name)
        lines = text.split("$")[0].split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}
        parameters = {"textDocument": {"uri": self.uri(name)}, "position": position, **more}
        return self.ask(f"textDocument/{method}", parameters)

    def at(self, method: str, text: str, name: str = "scene.sdl", **more: Any) -> Any:
        return self.reply(method, text, name, **more)["result"]
