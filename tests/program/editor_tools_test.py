"""The language server's outline, references, rename, swatches and built-in help, and what it takes from clients."""

import re
import unittest
from typing import Any
from urllib.parse import unquote

from editing import PARTS, ServerTest
from harness import ROOT


def edited(text: str, edits: Any) -> str:
    lines = text.split("\n")
    for edit in sorted(edits, key=lambda each: -each["range"]["start"]["character"]):
        start, end = edit["range"]["start"], edit["range"]["end"]
        line = lines[start["line"]]
        lines[start["line"]] = line[:start["character"]] + edit["newText"] + line[end["character"]:]
    return "\n".join(lines)


class Outline(ServerTest):
    def test_macros_hold_their_declarations_and_blocks(self) -> None:
        def brief(symbols: Any) -> Any:
            return [(each["name"], each.get("detail"), each["range"]["start"]["line"], each["range"]["end"]["line"],
                     *brief(each.get("children", []))) for each in symbols]

        text = PARTS + "#declare N = 1; #declare N = N + 1;\n#declare Tan = texture { pigment { Oak } }\n" \
            "#for (I, 0, 1) object { Fence\n#local F = function(A) { A }\n} #end\ncamera { }"
        self.assertEqual(brief(self.at("documentSymbol", text)), [
            ("Oak", None, 0, 0), ("Post", "(At, Radius)", 3, 5, ("cylinder", None, 4, 4)), ("N", None, 6, 6),
            ("Tan", "texture", 7, 7), ("object", "Fence", 8, 10), ("F", "(A)", 9, 9), ("camera", None, 11, 11)])

    def test_ranges_nest_in_half_typed_text(self) -> None:
        def check(symbols: Any, outer: Any) -> None:
            for symbol in symbols:
                whole, name = ([(span[end]["line"], span[end]["character"]) for end in ("start", "end")]
                               for span in (symbol["range"], symbol["selectionRange"]))
                places = [outer[0], whole[0], *name, whole[1], outer[1]]
                self.assertEqual(places, sorted(places), symbol)
                check(symbol.get("children", []), whole)

        text = "#macro A(B) #local C = box { 0, 1 } #macro D() union { #end #end #declare E = <1, 2>; sphere { 0, 1 }"
        for gap in re.finditer(r"\S+", text):
            for broken in text[:gap.end()], text[:gap.start()] + text[gap.end():]:
                check(self.at("documentSymbol", broken), [(0, 0), (0, len(broken))])


class Rename(ServerTest):
    def renamed(self, text: str, name: str = "scene.sdl") -> dict[str, str]:
        changes = self.at("rename", text, name, newName="New")["changes"]
        files = {unquote(uri).removeprefix(f"file://{self.folder}/"): edits for uri, edits in changes.items()}
        return {file: edited(text.replace("$", "") if file == name else self.read(file).decode("latin-1"), edits)
                for file, edits in files.items()}

    def refusal(self, text: str, new: str = "New") -> Any:
        return self.reply("rename", text, newName=new)["error"]["message"]

    def test_only_the_same_variable_changes(self) -> None:
        """`New` stands for an `R` that must change, whichever of them the cursor is on."""
        for result in [
                '#declare New = 1; #macro M(R) R #end /* R */ #debug "R" M(New) #undef New',
                "#declare R = 1; #macro M(New) #declare New = New; #end #macro N(R) R #end",
                "#declare R = 1; #macro M() #local New = 2; #if (1) New #end #end R",
                "#declare New = 1; #macro M() #local New = New + 1; New #end",
                "#declare New = 1; #macro M() #if (A) #local New = 2; #end New #end",
                "#macro M() #if (A) #local New = 1; #else #local New = 2; #end New #end #macro N(R) R #end",
                "#macro Inner() New #end #macro Middle() Inner() #end #macro Outer(New) Middle() #end #macro O(R) #end",
                "#macro M() #for (New, 0, 1) New #end #end #for (R, 0, 1) R #end",
                "#declare New = 1; #declare F = function(R) { R } #declare G = function { sum(R, 0, 1, R) + New }",
                "#declare R = 1; #declare F = function(A, New) { New*sum(I, 0, 1, New) } R",
                "#macro New(A) #if (A) New(A - 1) #end #end New(2)",
                "#local New = 1; #macro M() New #end",
                "#declare (A, , New) = (1, 2, 3); #declare <New, B> = u; #macro M(optional R) local.R #end",
                "#macro M(optional New) #ifndef (local.New) #local New = 1; #end New #end #declare R = 1;",
                "#declare New = dictionary { .R: 1 } #declare New.R = 2; #declare global.New = Table.R;"]:
            for place in re.finditer("New", result):
                text = (result[:place.start()] + "$" + result[place.start():]).replace("New", "R")
                self.assertEqual(self.renamed(text), {"scene.sdl": result}, text)

    def test_closed_scenes_that_share_an_include_change_too(self) -> None:
        self.write("lib/my parts.inc", PARTS)
        self.write("a.sdl", b'#include "lib/my parts.inc" #include "b" /* 90\xb0 */ Post(0, 1)')
        self.write("b.inc", "Post(1, 1)")
        self.write("other.sdl", '#include "colors.inc" #macro Post() #end Post()')
        self.assertEqual(self.renamed(PARTS.replace("Post", "Po$st"), "lib/my parts.inc"), {
            "lib/my parts.inc": PARTS.replace("Post", "New"), "b.inc": "New(1, 1)",
            "a.sdl": '#include "lib/my parts.inc" #include "b" /* 90° */ New(0, 1)'})

    def test_a_scene_keeps_its_own_names_to_itself(self) -> None:
        self.write("parts.inc", PARTS + "#local Size = 3;")
        self.write("other.sdl", '#include "parts.inc" #declare Size = 2;')
        self.assertEqual(list(self.renamed('#include "parts.inc" #include "math.inc" #declare $Size = 1;')),
                         ["scene.sdl"])

    def test_what_would_change_the_scene_is_refused(self) -> None:
        self.assertIn("colors.inc", self.refusal('#include "colors.inc" pigment { $Red }'))
        self.assertIn("declares", self.refusal("$sphere { 0, 1 }"))
        self.assertIn("declares", self.refusal("sphere { 0, $image_width }"))
        for name, reason in [("box", "word of"), ("declare", "word of"), ("image_width", "word of"), ("", "no name"),
                             ("2a", "no name"), ("A B", "no name"), ("Größe", "no name"), ("#if", "word of")]:
            self.assertIn(reason, self.refusal("#declare $A = 1;", name), name)
        for text in ["#declare $A = 1; #declare New = 2;", "#declare $A = 1; #macro M(New) A #end",
                     "#macro N() New #end #macro M($A) N() #end", "#declare F = function($A, New) { A }"]:
            self.assertIn("already in use", self.refusal(text), text)
        self.assertEqual(len(self.renamed("#declare $A = 1; #macro M(New) New #end")), 1)

    def test_references_and_preparing(self) -> None:
        self.write("parts.inc", PARTS)
        for with_declaration, lines in (True, [0, 4, 1]), (False, [4, 1]):
            found = self.at("references", '#include "parts.inc"\npigment { Oak$ }',
                            context={"includeDeclaration": with_declaration})
            self.assertEqual([each["range"]["start"]["line"] for each in found], lines)
        self.assertEqual(self.at("references", "#declare A = 1; // $A"), [])
        self.assertEqual(self.offered["renameProvider"], {"prepareProvider": True})
        self.assertEqual(self.at("prepareRename", "#declare Si$ze = 1;")["end"], {"line": 0, "character": 13})


class Swatches(ServerTest):
    def shown(self, text: str, name: str = "scene.sdl") -> list[tuple[str, list[float]]]:
        return [(text[each["range"]["start"]["character"]:each["range"]["end"]["character"]],
                 [round(each["color"][term], 2) for term in ("red", "green", "blue", "alpha")])
                for each in self.at("documentColor", text, name)]

    def test_colours_show_as_they_render(self) -> None:
        self.assertEqual(
            self.shown("rgb <1, 0.214, 0> srgbt <0.5, 0, 0, 0.25> M(rgbf <0, 1, 0, 1>) color red 2 blue 1 rgb 0.214 "
                       "rgb <A, 0, 0> srgb <255, 9, 0>/255 color red 1 green A // rgb 1"),
            [("rgb <1, 0.214, 0>", [1, 0.5, 0, 1]), ("srgbt <0.5, 0, 0, 0.25>", [0.5, 0, 0, 0.75]),
             ("rgbf <0, 1, 0, 1>", [0, 1, 0, 1]), ("red 2 blue 1", [1, 0, 1, 1]), ("rgb 0.214", [0.5, 0.5, 0.5, 1])])
        for start, grey in ("", 0.21), ("#version 3.7;", 0.5), ("#version 3.7; assumed_gamma srgb", 0.21):
            self.assertEqual(self.shown(start + " rgb 0.214", "a.pov")[0][1][0], grey, start)

    def test_a_picked_colour_keeps_the_form(self) -> None:
        for text, alpha, new in [("rgb 1", 1, "rgb <1, 0.214, 0>"), ("srgb <0, 0, 0>", 0.75, "srgbt <1, 0.5, 0, 0.25>"),
                                 ("color <0, 0, 0, 0.3>", 1, "color rgbf <1, 0.214, 0, 0.3>")]:
            place = self.at("documentColor", text)[0]["range"]
            color = {"red": 1, "green": 0.5, "blue": 0, "alpha": alpha}
            offered = self.at("colorPresentation", text, range=place, color=color)
            self.assertEqual(edited(text, [offered[0]["textEdit"]]), new)


class BuiltInHelp(ServerTest):
    def test_every_function_block_and_directive_is_explained(self) -> None:
        grammar = re.sub("//.*", "", "".join(file.read_text() for file in ROOT.glob("grammar/scene/*.g4")))
        math = re.findall(r"^mathFunction\b[^;]*", grammar, re.MULTILINE)[0]
        openings = [*re.findall(r"('\w+'|\([\w' |]+\))\s+'([{(])'", grammar), (math, "(")]
        texts = {f"{word} {opener}" for words, opener in openings for word in re.findall(r"'(\w+)'", words)}
        self.assertLessEqual({"sin (", "vcross (", "merge {", "torus {"}, texts)
        for text in sorted(texts):
            with self.subTest(text):
                word = text.split()[0]
                self.assertIn(f"```pov\n{word}", self.at("hover", "$" + text)["contents"]["value"])
                self.assertRegex(self.at("signatureHelp", text + "$")["signatures"][0]["label"], rf"^{word}\b")
        for word in re.findall(r"X\((\w+?)_?, [A-Z]", (ROOT / "interpreter/syntax/directives.h").read_text()):
            self.assertIn(f"#{word}", self.at("hover", f"#{word}$")["contents"]["value"])

    def test_a_word_is_explained_for_its_block(self) -> None:
        for text, words in [("$cylinder {", "two ends"), ("light_source { 0, 1 $cylinder", "beam"),
                            ("blob { $cylinder {", "Strength"), ("reflection { 1 $falloff", "grazing"),
                            ("#declare power = 2; $power", "#declare"), ("$colour_map", "colour_map {")]:
            self.assertIn(words, self.at("hover", text)["contents"]["value"], text)
        for text in "// $sphere", "#declare scale2 = 1; D.$scale2", "D.$scale":
            self.assertIsNone(self.at("hover", text), text)

    def test_signatures_follow_the_values(self) -> None:
        for text, parameter in [("vaxis_rotate(<1, 2, 3>, $", "Axis"), ("max(1, 2, 3, $", "B"),
                                ("#for (I, 0, $", "Last"),
                                ("cone { <0, A, 0>, 1, <0, $", "Cap"), ("sphere { 0, sqrt($", "A"),
                                ("lathe { cubic_spline 4, <0, 0>, <1, 1>, $", "Point"),
                                ("light_source { 0, rgb 1 area_light x, z, $", "Count1"),
                                ("#macro M(A, optional B) #end M(1, $", "B"),
                                ("sphere { 0, 1 pigment { rgb 1 } $", None)]:
            found = self.at("signatureHelp", text)
            signature = found["signatures"][0]
            names = [signature["label"][slice(*each["label"])] for each in signature["parameters"]]
            self.assertEqual([*names, None][found["activeParameter"]], parameter, text)


class PlainClient(ServerTest):
    capabilities = {"hover": {"contentFormat": ["plaintext"]}, "publishDiagnostics": {"relatedInformation": False}}

    def uri(self, name: str) -> str:
        return super().uri(name).replace("file://", "file:")

    def test_it_gets_only_what_it_reads(self) -> None:
        self.assertEqual(self.at("hover", PARTS + "$Post")["contents"], {
            "kind": "plaintext", "value": "#macro Post(At, Radius)\nA *fence* post.\n\nscene.sdl, line 4"})
        self.assertEqual(self.at("signatureHelp", PARTS + "Post($")["signatures"][0]["parameters"],
                         [{"label": "At"}, {"label": "Radius"}])
        self.assertEqual([(each["name"], each.get("containerName"), each["location"]["uri"])
                          for each in self.at("documentSymbol", PARTS)][2], ("cylinder", "Post", self.uri("scene.sdl")))
        self.assertIs(self.offered["renameProvider"], True)
        found = self.finds(PARTS + 'Post(0, "wide")', (5, 'Radius = "wide"'))
        self.assertNotIn("relatedInformation", found[0])

    def test_a_uri_needs_no_host(self) -> None:
        self.write("lib/parts.inc", PARTS)
        self.finds('#include "parts.inc"\nPost(0, 1)', name="lib/scene.sdl")

    def test_positions_are_those_of_the_editors_text(self) -> None:
        def column(text: str) -> Any:
            return self.at("definition", text)["range"]["start"]["character"]

        self.write("marked.inc", "\ufeff#declare A = 1; oops")
        self.write("old.inc", b"/* 90\xb0 */ #declare B = 1;")
        self.assertEqual(column("\ufeff#declare C = 1; C$"), 10)
        self.assertEqual(column('#include "marked.inc" $A'), 9)
        self.assertEqual(column('#include "old.inc" $B'), 19)

    def test_formatting_follows_the_options(self) -> None:
        for options, indent in ({"tabSize": 4, "insertSpaces": True}, "    "), ({"insertSpaces": False}, "\t"):
            self.assertEqual(self.at("formatting", "box{\n0,1}", options=options), [{
                "range": {"start": {"line": 0, "character": 0}, "end": {"line": 1, "character": 4}},
                "newText": f"box {{\n{indent}0, 1 }}\n"}])
        self.assertEqual(self.at("formatting", "box { 0, 1 }\n", options={}), [])
        self.assertIsNone(self.at("formatting", "#if (1) box{0,1}", options={}))


if __name__ == "__main__":
    unittest.main()
