"""The samples in blocks/*.toml, and the check that they cover the interpreter's `Items` tables."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
INTERPRETER = HERE.parent.parent / "interpreter"


@dataclass
class Block:
    """One table of a TOML file. Lists are written there as one entry to a line."""

    name: str
    scene: str  # With @ where the items go. $NAME is a text of stages.toml.
    head: str  # What must come first, such as a sphere's centre and radius.
    usual: list[str]  # Items that are there unless left out, so that the others show in the picture.
    items: list[str]
    leading: set[str]  # Own or borrowed items that only count straight after the head, such as a camera's type.
    borrowed: list[str]  # The items of the blocks that `borrows` names. Those blocks vary their values.
    declared: bool  # The block around the @ can be declared, and built upon.
    estimated: bool  # POV-Ray's picture is a noisy or biased estimate.

    @property
    def own(self) -> list[str]:
        return self.usual + self.items


def keyword_of(item: str) -> str:
    return re.split(r"\W", item, maxsplit=1)[0]


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def read_blocks() -> list[Block]:
    stages = tomllib.loads((HERE / "stages.toml").read_text())
    tables = {name: table for file in sorted(HERE.glob("blocks/*.toml"))
              for name, table in tomllib.loads(file.read_text()).items()}

    def listed(names: list[str], *keys: str) -> list[str]:
        return [item for name in names for key in keys for item in lines_of(tables[name].get(key, ""))]

    return [Block(name, Template(table["scene"]).substitute(stages), table.get("head", ""), listed([name], "usual"),
                  listed([name], "leading", "items"), set(listed([name, *table.get("borrows", [])], "leading")),
                  listed(table.get("borrows", []), "leading", "items"), table.get("declared", False),
                  table.get("estimated", False))
            for name, table in tables.items()]


def braced(source: str, start: int) -> str:
    """From the brace at `start` to the one that closes it."""
    depth = 0
    for brace in re.finditer(r'"(?:\\.|[^"\\])*"|[{}]', source[start:]):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0:
            return source[start:start + brace.end()]
    raise ValueError("a brace is never closed")


def rows_of(folder: str) -> str:
    return re.sub(r"(?m)^(//|#).*", "", (INTERPRETER.parent / folder / "list.def").read_text())


def interpreter_tables() -> Iterator[tuple[str, set[str]]]:
    """The place and the keywords of each `Items` table, less what POV-Ray 3.7 cannot judge: new words, and rows
    that end in the comment `// 3.8`."""
    additions = set(re.findall(r"X\((\w+)\)", (INTERPRETER / "syntax/keywords.h").read_text()
                               .split("#define SDL_CONTEXTUAL_WORDS")[1]))
    additions.update(re.findall(r"NEW\((\w+)\)", rows_of("geometry/shapes") + rows_of("material/patterns")))
    patterns = re.findall(r"(?:WORD\(|PLAIN\(\w+, )(\w+)", rows_of("material/patterns"))
    yield "material/patterns/list.def", set(patterns) - additions
    for file in sorted(INTERPRETER.rglob("*.cpp")):
        source = file.read_text()
        for table in re.finditer(r"\bItems<[^;{(]*> [\w<>]+\{", source):
            if "list.def" in braced(source, table.end() - 1):
                continue
            rows = re.findall(r"(?:\{|declarable\w*<)Keyword::(\w+),", braced(source, table.end() - 1))
            place = f"{file.relative_to(INTERPRETER.parent)}:{source.count(chr(10), 0, table.start()) + 1}"
            if not rows:
                raise ValueError(f"{place}: cannot read this table's keywords")
            newer = re.findall(r"\{Keyword::(\w+),.*// 3\.8", braced(source, table.end() - 1))
            yield place, {row.rstrip("_") for row in rows if row not in newer} - additions


def gaps(blocks: list[Block]) -> list[str]:
    """A message for each table whose items no single block has samples of."""
    sampled = {block.name: {keyword_of(item) for item in block.own + block.borrowed} for block in blocks}
    messages = []
    for place, keywords in interpreter_tables():
        nearest = min(sampled, key=lambda name: len(keywords - sampled[name]))
        if missing := keywords - sampled[nearest]:
            messages.append(f"{place}: no sample of {', '.join(sorted(missing))}; the nearest block is [{nearest}]")
    return messages
