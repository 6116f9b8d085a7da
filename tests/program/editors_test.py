"""`sdlrender --lsp`, as Neovim and as a plain client of the protocol see it."""

import json
import re
import shutil
import subprocess
import unittest
from pathlib import Path
from urllib.parse import unquote

from editing import PARTS, ServerTest
from harness import ROOT, ProgramTest


class Neovim(ProgramTest):
    @unittest.skipUnless(shutil.which("nvim"), "needs Neovim")
    def test_with_the_documented_configuration(self) -> None:
        self.write("init.lua", (ROOT / "docs/editors.md").read_text().split("```lua\n")[1].split("```")[0])
        self.write("my parts.inc", PARTS)
        self.write("scene.sdl", '#include "my parts.inc"\n/* é😀 */ box { 0, 1 pigmnet { Oak } }\n'
                   "Post(<1, 0, 0>, 0.5)\nsphere { 0, 1 finish { pho } }\n")
        self.call("nvim --headless -n -i NONE -u init.lua scene.sdl -S", str(ROOT / "tests/program/editor_session.lua"),
                  stdin=subprocess.DEVNULL)
        seen = json.loads(self.read("seen.json"))
        self.assertIsNone(seen.get("problem"))
        self.assertEqual([error[:2] for error in seen["errors"]], [[2, len("/* é😀 */ box { 0, 1 ".encode())], [4, 23]])
        self.assertIn("did you mean 'pigment'?", seen["errors"][0][2])
        self.assertEqual(seen["after_mending"], seen["errors"][1:])
        self.assertIn("#macro Post(At, Radius)", seen["hover"])
        self.assertIn("Post(At, Radius)", seen["signature"])
        self.assertEqual(seen["completions"], ["phong", "phong_size"])
        self.assertEqual(seen["definition"], ["my parts.inc", 4, "Post"])


class Diagnostics(ServerTest):
    def test_several_errors_show_at_once(self) -> None:
        self.finds('#end\nsphere { <0, 0, 0, 1 }\nbox { 0, 1 }\n#debug "open\nbox { 0, 1 @ }\n#if (1)\n/* open',
                   (1, "closes nothing"), (2, "'>'"), (4, "string is never closed"), (5, "stray '@'"),
                   (6, "has no '#end'"), (7, "comment is never closed"))
        self.finds("box { 0, 1 }")

    def test_one_mistake_is_one_error(self) -> None:
        rest = "sphere { 0, 1 }\n#declare C = 2;\nbox { 0, C }\n"
        self.finds("#declare A = Nothing;\n#declare B = A;\nsphere { 0, B }\n" + rest, (1, "'Nothing'"))
        self.finds("box { 0, 1\n" + rest, (1, "never closed"))
        self.finds("#declare A = 1 +\n" + rest, (2, "expected"))
        self.finds('#include "gone.inc"\nobject { Gone }\n' + rest, (1, "cannot find"))
        self.finds("#macro M() box { 0 1 2 } #end\nM()\nM()\n" + rest, (1, "closing '}'"))

    def test_text_that_does_not_run_is_held_to_the_grammar(self) -> None:
        found = self.finds("#macro A() sphere { <1, 2, 3, 1 ) #end\n#macro B() #local C = 1 + ; #end\n"
                           "#if (1) union { #else merge { #end box { 0, 1 } }", (1, "')'"), (2, "';'"))
        self.assertEqual([item["severity"] for item in found], [2, 2])

    def test_an_error_in_an_include_shows_at_its_call_and_in_its_buffer(self) -> None:
        self.write("parts.inc", PARTS)
        found = self.finds('#include "parts.inc"\nPost(0, "wide")', (2, "parts.inc:5: expected"))
        self.assertEqual(found[0]["relatedInformation"][0]["location"]["uri"], self.uri("parts.inc"))
        self.finds("\n" + PARTS, (6, "expected"), name="parts.inc")
        self.finds("#macro Post(At, Name) #end\ntranslate x", (2, "'translate'"), name="parts.inc")
        self.finds("#macro Post(At, Name) #end", name="parts.inc")
        self.assertEqual(self.next_diagnostics(), [])

    def test_an_include_may_rely_on_its_scene(self) -> None:
        self.finds("sphere { 0, Size }\nbox { 0, 1 scael 2 }\nrotate x", (2, "'scale'"), name="alone.inc")
        self.finds("box { 0, 1\n#include \"unsaved.inc\"\n}", (2, "cannot find"))
        self.finds("translate x", name="unsaved.inc")

    def test_nothing_is_written(self) -> None:
        self.write("kept.txt", "1,")
        self.finds('#fopen F "new.inc" write #write (F, "#declare A = 7;") #fclose F\n#include "new.inc"\n'
                   '#fopen F "kept.txt" append #write (F, A) #fclose F #debug "noise"\n'
                   '#fopen F "kept.txt" read #read (F, B, C) #warning str(B + C, 0, 0)', (4, "8"))
        self.assertEqual(self.files(), ["kept.txt"])
        self.assertEqual(self.read("kept.txt"), b"1,")

    def test_an_edit_cancels_an_endless_run(self) -> None:
        self.type("#while (1) #end")
        self.assertIsNotNone(self.at("hover", "#declare A$ = 1; #while (1) #end"))
        self.finds("oops", (1, "'oops'"))

    def test_json(self) -> None:
        self.finds('{"primitives": [\n{"type": "sphere", "position": [0, 0, 0],\n"raduis": 1}]}', (3, "radius"),
                   name="scene.json")

    def test_closing_clears(self) -> None:
        self.finds("oops", (1, "'oops'"))
        self.send(method="textDocument/didClose", params={"textDocument": {"uri": self.uri("scene.sdl")}})
        self.versions.clear()
        self.assertEqual(self.next_diagnostics(), [])


class TimeLimit(ServerTest):
    options = ["--time-limit", "0.3"]

    def test_an_endless_loop_is_a_warning(self) -> None:
        self.assertEqual(self.finds("\n#while (1) #end", (2, "stopped here after 0.3 s"))[0]["severity"], 2)


class Help(ServerTest):
    def defined(self, text: str, name: str = "scene.sdl") -> tuple[str, int, int]:
        found = self.at("definition", text, name)
        start = found["range"]["start"]
        return unquote(found["uri"]).split("/")[-1], start["line"] + 1, start["character"]

    def keywords(self, text: str) -> set[str]:
        return {item["label"] for item in self.at("completion", text) if item["kind"] == 14}

    def test_definitions_follow_scope(self) -> None:
        self.assertEqual(self.defined("#declare R = 1;\n#macro M(R) $R #end"), ("scene.sdl", 2, 9))
        self.assertEqual(self.defined("#declare R = 1;\n#macro M(R) #local R = 2; #end $R"), ("scene.sdl", 1, 9))
        self.assertEqual(self.defined("#declare N = 1;\n#declare N = $N + 1;"), ("scene.sdl", 1, 9))
        self.assertEqual(self.defined("#declare N = 1;\r\n/*😀*/ #declare N = 2; N$"), ("scene.sdl", 2, 16))
        self.assertEqual(self.defined("#macro A() $B() #end\n#macro B() #end"), ("scene.sdl", 2, 7))
        self.assertEqual(self.defined('#debug "open\n#for (I, 1, 2) box { $I'), ("scene.sdl", 2, 6))
        self.assertIsNone(self.at("definition", "#declare A = 1; // $A"))

    def test_definitions_cross_includes(self) -> None:
        self.write("lib/all.inc", '#include "all.inc"\n#include "größe.inc"\n#local Hidden = 1;')
        self.write("lib/größe.inc", b"// gr\xf6\xdfe\n" + PARTS.encode())
        self.assertEqual(self.defined('#include "lib/all.inc" Po$st(0, 1)'), ("größe.inc", 5, 7))
        self.assertIn("<0.5, 0.3, 0.1>", self.at("hover", '#include "lib/all.inc" $Oak')["contents"]["value"])
        self.assertEqual(self.defined('#include "lib/a$ll.inc"'), ("all.inc", 1, 0))
        self.assertIsNone(self.at("definition", '#declare Size = 1; #include "lib/all.inc" $Hidden'))
        self.assertEqual(self.defined("sphere { 0, $Size }", "lib/all.inc"), ("scene.sdl", 1, 9))

    def test_a_built_in_include_can_be_opened(self) -> None:
        found = self.at("definition", '#include "colors.inc" $Red')
        lines = Path(unquote(found["uri"]).removeprefix("file://")).read_text().split("\n")
        self.assertRegex(lines[found["range"]["start"]["line"]], r"#declare Red\b")

    def test_hover_keeps_a_comment_as_text(self) -> None:
        self.assertEqual(self.at("hover", PARTS + "$Post")["contents"]["value"],
                         "```pov\n#macro Post(At, Radius)\n```\nA \\*fence\\* post.  \n\nscene.sdl, line 4")

    def test_completion_follows_the_block(self) -> None:
        for text, offered, withheld in [
                ("$", "sphere camera", "phong"),
                ("#dec$", "declare macro", "sphere"),
                ("#declare A = $", "finish sphere", "phong"),
                ("box { 0, Unknown texture { finish { $ } } }", "phong reflection", "translate"),
                ("#macro Unused() cylinder { A, B, 1 op$", "open pigment", "phong"),
                ("#macro Shine() reflection { $", "fresnel falloff", "phong"),
                ("#if (A) union { #else merge { #end finish { } $", "sphere translate", "phong"),
                ("lathe { $", "cubic_spline sturm", "open"),
                ("light_source { 0, 1 photons { $", "area_light", "spacing"),
                ("global_settings { photons { $", "spacing", "target"),
                ("#default { pigment { pigment_map { [0.5 $", "bozo turbulence", "phong"),
                ("mesh2 { $", "vertex_vectors face_indices inside_vector", "phong")]:
            with self.subTest(text):
                keywords = self.keywords(text)
                self.assertLessEqual(set(offered.split()), keywords)
                self.assertNotIn(withheld, keywords)
        self.assertEqual(self.at("completion", "// sph$"), [])
        labels = {item["label"]: item.get("detail") for item in self.at("completion", PARTS + "sphere { <1, $")}
        self.assertEqual(labels["Post"], "Post(At, Radius)")
        self.assertLessEqual({"Oak", "vlength", "pi", "concat"}, set(labels))
        self.assertFalse({"Radius", "translate"} & set(labels))

    def test_keywords_that_follow_values_are_offered(self) -> None:
        for block, keyword in [("cone", "open"), ("sor", "open"), ("prism", "open"), ("text", "translate"),
                               ("isosurface", "max_gradient"), ("parametric", "precompute"),
                               ("julia_fractal", "slice"), ("height_field", "water_level"), ("mesh", "inside_vector"),
                               ("sphere_sweep", "tolerance"), ("blob { sphere", "strength"),
                               ("mesh { smooth_triangle", "uv_vectors"), ("media { scattering", "extinction")]:
            self.assertIn(keyword, self.keywords(block + " { $"), block)

    def test_signatures_count_arguments(self) -> None:
        for call, argument in [("Post($", 0), ("Post(<A, 2, $3>, 1)", 0), ("Post(<A, 2, 3>, $", 1),
                               ("Post(max(1, 2), (A < 2 ? 1 : $", 1), ("Post(box { 0, 1 }, sin(1)$", 1)]:
            found = self.at("signatureHelp", PARTS + call)
            self.assertEqual(found["activeParameter"], argument, call)
            label = found["signatures"][0]["label"]
            self.assertEqual([label[slice(*each["label"])] for each in found["signatures"][0]["parameters"]],
                             ["At", "Radius"])
        self.assertIsNone(self.at("signatureHelp", PARTS + "Post(0, 1) $"))
        found = self.at("signatureHelp", "#declare Wave = function(x, Size) { x } #declare A = Wave($")
        self.assertEqual(found["signatures"][0]["label"], "Wave(x, Size)")

    def test_a_comparison_opens_no_vector(self) -> None:
        for left in "clock", "version", "pi", "x", "Oak.red", "power", "<1, A>.u":
            self.assertEqual(self.at("signatureHelp", f"{PARTS}Post({left} < 1, $")["activeParameter"], 1, left)
            self.finds(f"#macro Unused() #if ({left} < 1) #end #end")
        self.assertEqual(self.at("signatureHelp", PARTS + "Post(rgb <A, 1, $")["activeParameter"], 0)

    def test_nothing_is_offered_in_comments_and_strings(self) -> None:
        for text in "/* /* */ $ */", "box /* /* */ $", "box // /*\n// $", '#debug "a $', '#debug "a\n$"', "1 / /* $ */":
            self.assertEqual(self.at("completion", text), [], text)
        for text in "/* /* */ */ $", "// /*\n$", '#debug "a\n$', '#debug "/*" $', '/* " */$':
            self.assertIn("sphere", self.keywords(text), text)

    def test_half_typed_text_gets_answers(self) -> None:
        text = PARTS + '#include "a" #declare deprecated F = function(A) { A } #for (I, 0, 1) #read (F, B) F(1) #end'
        for cut in re.finditer(r"\s|\b", text):
            for method in "hover", "signatureHelp", "completion":
                self.at(method, text[:cut.start()] + "$")
        self.finds(PARTS)

    def test_bad_messages_are_refused(self) -> None:
        self.send_bytes(b"{ not JSON")
        self.assertEqual(self.receive()["error"]["code"], -32700)
        self.assertEqual(self.ask("textDocument/moniker", {})["error"]["code"], -32601)
        self.assertEqual(self.ask("textDocument/hover", {"textDocument": 1})["error"]["code"], -32602)
        self.refuses("sdlrender --lsp", "Content-Length", input=b"sphere { 0, 1 }\n\n")
        self.refuses("sdlrender --lsp scene.sdl", "takes no scene")


if __name__ == "__main__":
    unittest.main()
