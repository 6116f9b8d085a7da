"""Write each fuzz target's first inputs, made from the examples and tests, and a dictionary of words for it.

Usage: seeds.py FOLDER RENDERER
"""

import base64
import hashlib
import io
import json
import re
import struct
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]


def texts(*patterns: str) -> list[str]:
    return [path.read_text("latin-1") for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def found(expression: str, *patterns: str) -> list[str]:
    return [match for text in texts(*patterns) for match in re.findall(expression, text, re.MULTILINE)]


SCENES = "examples/*.sdl", "docs/shapes/*.sdl", "tests/scenes/*/*.pov", "tests/scenes/*/*.sdl", "benchmarks/*.pov"


def scenes() -> list[str]:
    whole = [re.sub(r"^//.*\n", "", text, flags=re.MULTILINE) for text in texts(*SCENES)
             if not re.search("expect: (error|either)(?s:.*)#(for|while)", text)]  # These run until they meet a limit.
    # A single statement runs far faster than the scene around it.
    statements = found(r"^[a-z_0-9]+ \{(?:.*\}$|.*\n(?: .*\n)+\})", *SCENES)
    lit = "light_source { <3, 4, -5>, 1 } camera { location -2*z }\n"
    return whole + [lit + text for text in statements if not re.search("[A-Z]", text)]


def functions() -> list[str]:
    calls = [f"{name}(x, y, z{', 1' * more})" for name in found(r'\{"(f_\w+)"', "function/library/*.cpp")
             for more in range(8)]
    return found(r"function *\{((?:[^{}]|\{[^{}]*\})*)\}", *SCENES, "library/*.inc") + calls


def json_scenes() -> list[str]:
    scene = json.loads(texts("examples/primitives.json")[0])
    return [json.dumps({**scene, "primitives": [primitive]}) for primitive in scene["primitives"]]


def options() -> list[str]:
    commands = found(r'"sdlrender ([^"]*)"', "tests/program/*.py")
    keys = found(r'IniKey\{"(\w+)"', "app/options/table.cpp")
    return [command.replace(" ", "\n") for command in commands] + [f"[a]\n{key}=2 +Ia ; b\n" for key in keys]


def states() -> list[str]:
    return ["sdlrender state, format 1\n", "100stage.inc\n", "300picture\n211" + "?" * 16, "200" + "0" * 512 + "\n"]


def images(renderer: str) -> Iterator[bytes]:
    for switch in "N", "N16", "Ng", "J", "T", "C", "B", "P", "P16", "H", "E":
        yield subprocess.run([renderer, ROOT / "docs/shapes/box.sdl", "+W9", "+H3", f"+F{switch}", "+O-", "--quiet"],
                             check=True, stdout=subprocess.PIPE).stdout
    yield b"P2 # text\n2 2 9 0 3 6 9\n"
    yield b"BM" + struct.pack("<I4xIIiiHHI12xI4x", 0, 62, 40, 4, 2, 1, 8, 1, 2) + bytes(8) + b"\4\1\0\0\0\3\1\0\1\0\0\1"
    globe = Image.open(ROOT / "examples/globe_map.jpg").resize((9, 5))
    for mode in "1", "L", "P", "RGB", "RGBA":
        for kind, settings in (("png", {}), ("gif", {}), ("bmp", {}), ("tga", {"rle": True}), ("tiff", {}),
                               ("tiff", {"compression": "tiff_lzw"}), ("jpeg", {"progressive": True})):
            if kind != "jpeg" or mode in ("L", "RGB"):
                file = io.BytesIO()
                (globe.quantize(4) if mode == "P" else globe.convert(mode)).save(file, kind, **settings)
                yield file.getvalue()


def data_files() -> Iterator[bytes]:
    corners = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)
    yield from (b"obj\n" + text.encode() for text in texts("examples/*.obj", "tests/scenes/*/*.obj"))
    yield from (b"mtl\nnewmtl a\n" + text.encode() for text in texts("examples/*.mtl", "tests/scenes/*/*.mtl"))
    yield b"mtl\nnewmtl a\nd 0.5\nKs 1\nNi 1.5\nillum 7\nmap_Kd -s 1 1 1 globe_map.jpg\nbump -bm 2 globe_map.jpg\n"
    yield b"stl\nsolid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\n" \
          b"endfacet\nendsolid a\n"
    yield b"stl\n" + bytes(80) + struct.pack("<I12x", 1) + corners + bytes(2)
    for form, body in (("ascii", b"0 0 0 9\n1 0 0 9\n0 1 0 9\n3 0 1 2\n"),
                       ("binary_little_endian", struct.pack("<" + "3fB" * 3 + "B3i", *range(12), 3, 0, 1, 2))):
        yield (f"ply\nply\nformat {form} 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
               "property uchar red\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
               ).encode() + body
    gltf = found(r'(?s)gltf = R"\((.*?)\)";', "tests/io/mesh_file_test.cpp")[0]
    yield b"gltf\n" + gltf.encode()
    head = re.sub(r',\s*"uri": "[^"]*' + base64.b64encode(corners).decode() + '"', "", gltf).encode().ljust(600)
    yield (b"glb\nglTF" + struct.pack("<III", 2, 28 + len(head) + 36, len(head)) + b"JSON" + head
           + struct.pack("<I", 36) + b"BIN\0" + corners)
    yield from (b"gltf\n" + text.encode() for text in texts("tests/fuzz/*.gltf"))
    yield b"df3\n\x93NUMPY\1\0\x3a\0{'descr': '<f2', 'fortran_order': False, 'shape': (2,2,2)}" + bytes(16)
    yield b"df3\n" + struct.pack(">3H", 2, 2, 2) + bytes(range(16))
    yield b'txt\n1, -2.5, <1, 2, 3>, < -1, +2>, "a\\n\\u00e9"\n'


def editor_messages() -> Iterator[str]:
    document = {"uri": "a%20b.pov", "version": 1}
    text = '#include "stage.inc"\n// Doc\n#macro M(A, B) sphere { A, B } #end\nM(x, 1) "\u00e9"'
    start: list[object] = [{"id": 0, "method": "initialize"},
                           {"method": "textDocument|didOpen", "params": {"textDocument": document | {"text": text}}}]
    for method in found(r'method == "([\w/]+)"', "lsp/*.cpp"):
        for line in 0, 3:
            message: dict[str, object] = {
                "method": method.replace("/", "|"),
                "params": {"textDocument": document, "position": {"line": line, "character": 12 - 4 * line},
                           "contentChanges": [{"text": "#de"}], "newName": "N"}}
            yield "\n".join(map(json.dumps, [*start, message, message | {"id": 1}]))
    yield 'Content-Type: a\r\ncontent-length: 17\r\n\r\n{"method":"exit"}'


def page_commands() -> Iterator[str]:
    commands = [{"do": "pick", "x": 0.5, "y": 0.5}, {"do": "drag", "vertex": 0, "x": 0.4, "y": 0.6, "gesture": 1},
                {"do": "place", "vertex": 1, "axis": 2, "value": 0.5, "gesture": 2}, {"do": "undo"}, {"do": "redo"},
                {"do": "orbit", "x": 0.1, "y": 0.1}, {"do": "pan", "x": 0.1, "y": 0.1}, {"do": "zoom", "y": 0.1},
                {"do": "number", "name": "Size", "value": 2}, {"do": "clock", "value": 1}, {"do": "save"},
                {"do": "save_view"}]
    script = "".join(json.dumps(command, separators=(",", ":")) + "\n" for command in commands)
    corners = "<-2, -1, 3>, <2, -1, 3>, <0, 2, 3>"
    for scene in [*texts("docs/shapes/*.sdl"), f"polygon {{ 4, {corners}, <-2, -1, 3> }}",
                  f"#ifndef (Size) #declare Size = 1; #end mesh {{ triangle {{ {corners} }} scale Size }}",
                  f"mesh2 {{ vertex_vectors {{ 3, {corners} }} face_indices {{ 1, <0, 1, 2> }} }}",
                  "#declare A = <-2, -1, 3>; #macro T(P) triangle { A, P, <0, 2, 3> } #end T(<2, -1, 3>) T(-9*y)"]:
        yield script + scene


def main(folder: Path, renderer: str) -> None:
    keywords = [word.rstrip("_") for word in found(r"X\((\w+)\)", "interpreter/syntax/keywords.h")]
    keywords += found(r"(?<!//   )(?<!#define )NEW\((\w+)\)", "*/*/list.def")
    numbers = "1e308 -1e308 1e-308 1e38 1e18 2147483647 -2147483648 (1e308*9) (1e308*9*0) 65536 0 -1".split()
    language = [f" {word} " for word in keywords + numbers]
    inputs: dict[str, tuple[Iterable[str | bytes], list[str]]] = {
        "syntax": (scenes(), language),
        "scene": (scenes(), language),
        "editor": (scenes(), language),
        "messages": (editor_messages(), [word.replace("/", "|") for word in found(r'"([\w/]+)"', "lsp/*.cpp")]),
        "preview": (page_commands(), language + found(r'"(\w+)"', "preview/server/protocol.cpp")),
        "function": (functions(), found(r'\{"(\w+)"', "function/builtins.cpp") + numbers),
        "json": (json_scenes(), keywords + numbers + found(r'"([a-z_0-9]+)"', "interpreter/json/*.cpp")),
        "options": (options(), found(r'"([-\w]+)"', "app/options/*.cpp") + numbers),
        "state": (states(), ["stage.inc"]),
        "image": (images(renderer), ["EXPOSURE=", "tRNS", "PLTE", "gAMA"]),
        "data": (data_files(), found(r'"([-\w]+)"', "io/meshes/**/*.cpp") + numbers),
    }
    for target, (seeds, words) in inputs.items():
        (folder / target).mkdir(parents=True, exist_ok=True)
        (folder / f"{target}.dict").write_text("".join(f'"{word}"\n' for word in sorted(set(words))))
        for seed in seeds:
            contents = seed.encode("latin-1") if isinstance(seed, str) else seed
            (folder / target / hashlib.sha1(contents).hexdigest()).write_bytes(contents)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
