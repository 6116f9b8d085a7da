"""`sdlrender --format`."""

import re
import unittest
from pathlib import Path
from typing import Iterator

from harness import ROOT, ProgramTest

POVRAY_FOLDERS = [Path("/usr/share/doc/povray/examples"), Path("/usr/share/povray-3.7/include")]
TOKEN = re.compile(rb'//[^\r\n]*|/\*|"(?:\\.|[^"\\])*"|[A-Za-z_]\w*|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[<>!]=|\S',
                   re.S)
COMMENT_MARK = re.compile(rb"/\*|\*/")

TIDY = """\
#declare Size = max(1, 2*A - 1);
#declare (A, , C) = Pair(1, );
#declare <U, V> = D.size;
#declare D = dictionary {
  .size: 2,
  ["key"]: array { 1, 2 }
}
#declare Long = 1 +
  2;
#declare Layers =
texture { pigment { rgb <1, 0.5, -A> } }
texture { }

#macro Part(A, B)
  // A comment.
  #if (A < 1 & B > 2)
    union {
  #else
    merge {
  #end
    #switch (A)
      // The first.
      #case (1)
        box { <0, 0, 0>, V[1].x }   // Lined up.
        #break
      #else
        sphere {
          <1, 2,
            3>, 1
          pigment { color_map {
            [0 Red]
          } }
        }
    #end
  }
#end
isosurface { function { x < 1 & y > 2 } }
"""


def tokens_of(text: bytes) -> Iterator[bytes]:
    """Written apart from the program's scanner. A comment counts as its words."""
    at = 0
    while match := TOKEN.search(text, at):
        at, depth = match.end(), int(match[0] == b"/*")
        while depth and (mark := COMMENT_MARK.search(text, at)):
            at, depth = mark.end(), depth + (1 if mark[0] == b"/*" else -1)
        yield b" ".join(text[match.start():at].split()) if match[0].startswith(b"/") else match[0]


class Format(ProgramTest):
    def formatted(self, text: bytes) -> bytes:
        return self.call("sdlrender --format -", input=text).stdout

    def test_the_style(self) -> None:
        flat = re.sub(r"(?m)^ +", "", TIDY)
        cramped = re.sub(r"(?<=[,{]) | (?=[{}])|(?<!>) (?==)|(?<==) |(?<=rgb) |(?<=#if) ",
                         "", flat).replace("{}", "{ }")
        loose = re.sub(r"(?m)(?<=[(\[,])|(?=[)\],;])|^|$", " \t", TIDY)
        for text in TIDY, flat, cramped, loose:
            self.assertEqual(self.formatted(text.encode()).decode(), TIDY)

    def test_an_include_guard_indents_nothing(self) -> None:
        guarded = f"// Parts.\n#ifndef (Parts)\n{TIDY}#end\n".encode()
        self.assertEqual(self.formatted(guarded), guarded)

    def test_what_is_not_spacing_stays(self) -> None:
        for text, tidy in [(b"\xef\xbb\xbf\r\n box{ // 90\xb0 \r\n0,1}",
                            b"\xef\xbb\xbfbox { // 90\xb0\r\n  0, 1 }\r\n"),
                           (b'#debug  "a  ,\n  b"\r\r\r\r\r#  debug""', b'#debug "a  ,\n  b"\r\r\r#  debug ""\n'),
                           (b"box {\n/* a /* b */\n   c */ #Foo\n}\n\x1a",
                            b"box {\n  /* a /* b */\n     c */ #Foo\n}\n\x1a"),
                           (b"<1 -2 , 3> = < = , 2>", b"<1 -2, 3> = < =, 2>\n"), (b" \n", b"")]:
            self.assertEqual(self.formatted(text), tidy)
            self.assertEqual(self.formatted(tidy), tidy)

    def test_a_file_that_does_not_parse_is_left_alone(self) -> None:
        for text, error in [(b"box{0,1}\n#if (1)", "2:1: error: this '#if' has no '#end'"), (b'box{"', "1:5"),
                            (b"union{\n  box{0,1\n}", "2:6: error: this '{' is never closed"), (b"box{0,1}}", "1:9"),
                            (b"box{(0,1}", "1:5"), ("box{0,1}".encode("utf-16"), "UTF-16"), (b"box{0,1} @", "stray")]:
            self.write("bad.pov", text)
            self.write("good.inc", "box{0,1}")
            self.refuses("sdlrender --format bad.pov good.inc", error)
            self.assertEqual((self.read("bad.pov"), self.read("good.inc")), (text, b"box { 0, 1 }\n"))

    def test_nothing_is_written_by_a_check_or_a_slip(self) -> None:
        self.write("a.sdl", "box{0,1}")
        self.write("a.ini", "Declare=A=1,2")
        self.refuses("sdlrender --format --check a.sdl", "a.sdl:1:4")
        self.refuses("sdlrender a.sdl --format png", "png")
        self.refuses("sdlrender --format a.sdl a.ini", "a.ini")
        self.refuses("sdlrender --format a.sdl --sandbox", "combined")
        self.refuses("sdlrender --format", "needs a file")
        self.assertEqual((self.files(), self.read("a.sdl")), (["a.ini", "a.sdl"], b"box{0,1}"))

    def test_real_scenes_keep_their_tokens(self) -> None:
        """POV-Ray's samples and includes count where they are installed."""
        files = [file for folder in [ROOT / "examples", ROOT / "library", *POVRAY_FOLDERS] for file in folder.rglob("*")
                 if file.suffix in (".sdl", ".pov", ".inc")]
        names = [f"{number}-{file.name}" for number, file in enumerate(files)]
        for name, file in zip(names, files):
            self.write(name, file.read_bytes())
        self.call("sdlrender --format", *names)
        self.call("sdlrender --format --check", *names)
        self.assertGreater(len(files), 20)
        for name, file in zip(names, files):
            self.assertTrue(list(tokens_of(self.read(name))) == list(tokens_of(file.read_bytes())), file)


if __name__ == "__main__":
    unittest.main()
