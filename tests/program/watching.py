"""Runs `sdlrender --watch`, and talks to it as its page does."""

import http.client
import json
import signal
import struct
import subprocess
import time
from typing import Any, Callable, TypeVar
from urllib.parse import urlsplit

from harness import HEAD, ProgramTest
from PIL import Image

T = TypeVar("T")

# The picture spans x from -4 to 4 and y from -3 to 3 at z = 0, and a pigment shows as it is.
STAGE = HEAD + ("camera { location <0, 0, -6> right 4/3*x look_at 0 }\n"
                "#default { finish { ambient 0 diffuse 0 emission 1 } pigment { rgb x } }\n")
BLACK, RED, GREEN, BLUE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)


def place_of(x: float, y: float) -> tuple[float, float]:
    """Where the picture shows a point with z = 0."""
    return 0.5 + x / 8, 0.5 - y / 6


class WatchTest(ProgramTest):
    def write(self, name: str, contents: str | bytes) -> None:
        """By rename, so that the program never sees half a file, however busy the machine is."""
        super().write(name + "~", contents)
        (self.folder / (name + "~")).replace(self.folder / name)

    def watch(self, *arguments: str) -> None:
        with open(self.folder.parent / "messages", "wb") as messages:
            self.program = subprocess.Popen(["sdlrender", "--watch", "--size", "160x120", "--threads", "2", *arguments],
                                            cwd=self.folder, env=self.environment, stdout=subprocess.PIPE,
                                            stderr=messages, text=True)
        self.addCleanup(self.program.communicate)
        self.addCleanup(self.program.kill)
        assert self.program.stdout
        self.address = self.program.stdout.readline().strip()
        self.assertRegex(self.address, r"^http://127\.0\.0\.1:\d+/#[0-9a-f]{32}$", self.messages())
        self.port, self.token = urlsplit(self.address).port, urlsplit(self.address).fragment

    def interrupt(self) -> int:
        self.program.send_signal(signal.SIGINT)
        return self.program.wait(120)

    def messages(self) -> str:
        return (self.folder.parent / "messages").read_text(errors="replace")

    def until(self, look: Callable[[], T], wanted: Any = None) -> T:
        """Waits for `wanted`, or else for anything true. Only a failing test meets the limit."""
        deadline = time.monotonic() + 60
        while True:
            seen = look()
            if seen if wanted is None else seen == wanted:
                return seen
            self.assertLess(time.monotonic(), deadline, f"still {seen!r}, not {wanted!r}\n{self.messages()}")
            time.sleep(0.02)

    def ask(self, path: str, body: str | None = None, **headers: str | None) -> tuple[int, bytes]:
        """A header that is None is left out."""
        headers.setdefault("X_Token", self.token)
        given = {name.replace("_", "-"): value for name, value in headers.items() if value is not None}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request("GET" if body is None else "POST", path, body, given)
            reply = connection.getresponse()
            self.reply_headers = reply.headers
            return reply.status, reply.read()
        finally:
            connection.close()

    def state(self) -> Any:
        return json.loads(self.ask("/state")[1])

    def finished(self) -> Any:
        return self.until(lambda: (state := self.state())["activity"] == "idle" and state)

    def edit(self, name: str, old: str, new: str) -> None:
        """Replaces the first `old`, and waits for the picture."""
        text, revision = self.read(name).decode(), self.finished()["revision"]
        self.assertIn(old, text)
        self.write(name, text.replace(old, new, 1))
        self.until(lambda: self.state()["revision"] > revision)
        self.finished()

    def do(self, name: str, /, **fields: Any) -> Any:
        """Returns the scene's state, once its picture is finished."""
        status, reply = self.ask("/command", json.dumps({"do": name, **fields}))
        self.assertEqual(status, 200, reply)
        return self.finished()["scene"]

    def served_picture(self) -> Image.Image:
        reply = self.ask("/picture")[1]
        return Image.frombytes("RGB", struct.unpack_from("=ii", reply), reply[16:])

    def plain_picture(self, *arguments: str) -> Image.Image:
        self.call("sdlrender --size 160x120 -o plain.png", *arguments)
        return self.picture("plain.png")

    def assert_alike(self, one: Image.Image, other: Image.Image, odd_samples: int = 0) -> None:
        self.assertEqual(one.size, other.size)
        self.assertGreater(len(set(one.getdata())), 1, "the picture shows nothing")
        self.assertLessEqual(sum(abs(a - b) > 1 for a, b in zip(one.tobytes(), other.tobytes())), odd_samples)
