"""Make scenes from a block's samples."""

import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from catalogue import Block, keyword_of

OLD_VERSIONS = ["1.0", "2.0", "3.0", "3.1", "3.5", "3.6", "none"]
NUMBER = re.compile(r'(?<![\w."])-?\d+(\.\d+)?(?![\w"])')
VECTOR = re.compile(r"<[-\d., ]+>")
MOST_PLACES = 4  # In a long item, this many numbers or commas are varied.


@dataclass(frozen=True)
class Case:
    block: str
    kind: str
    subject: str  # What is being tried.
    scene: str
    estimated: bool

    def __str__(self) -> str:
        return f"{self.block}: {self.kind}: {self.subject}"


def rank(text: str) -> int:
    """Choosing by rank, and not by position, keeps the choice when a list grows."""
    return zlib.crc32(text.encode()) * 2654435761 % 2**32


def replaced(item: str, place: re.Match[str], text: str) -> str:
    return item[:place.start()] + text + item[place.end():]


def places(pattern: str | re.Pattern[str], item: str) -> list[re.Match[str]]:
    """Spread over the item, from the first to the last."""
    found = list(re.finditer(pattern, item))
    if len(found) <= MOST_PLACES:
        return found
    return [found[i * (len(found) - 1) // (MOST_PLACES - 1)] for i in range(MOST_PLACES)]


def without_commas(item: str) -> Iterator[str]:
    yield item.replace(",", "")
    for comma in places(r",(?![^<]*>)", item):
        yield replaced(item, comma, "")


def with_more_commas(item: str) -> Iterator[str]:
    yield item + ","
    for comma in places(r",(?![^<]*>)", item):
        yield replaced(item, comma, ",,")
    for closer in places(r" ?[]})>]", item):
        yield replaced(item, closer, "," + closer[0])


def out_of_range(item: str) -> Iterator[str]:
    for number in places(r'(?<![\w."])-?\d+(\.\d+)?(?![\w"])(?![^<]*>)', item):
        value = float(number[0])
        for other in (0, -value or -1, 4 * value + 2):
            yield replaced(item, number, f"{other:g}")
    for vector in places(VECTOR, item)[:2]:
        yield replaced(item, vector, "<0, 0, 0>")


def in_other_forms(item: str) -> Iterator[str]:
    """A vector as a float or with another number of terms, a switch's value, and the last value left out."""
    for vector in places(VECTOR, item)[:1]:
        for other in ("0.7", "<0.7, 0.4>", "<0.7, 0.4, 0.6, 0.3>"):
            yield replaced(item, vector, other)
    if item.isidentifier():
        yield item + " off"
    elif last := re.search(r",? (-?[\d.]+|<[^<]*>|on|off)(?=[ }]*$)", item):
        yield replaced(item, last, "")


def changed(item: str) -> str:
    """The item with other values. Whole numbers stay, since many are counts or name a type."""
    return NUMBER.sub(lambda number: f"{0.6 * float(number[0]):.3f}" if number[1] else number[0], item)


REWRITES: dict[str, Callable[[str], Iterator[str]]] = {
    "without commas": without_commas,
    "more commas": with_more_commas,
    "out of range": out_of_range,
    "other form": in_other_forms,
    "repeated": lambda item: iter([f"{item} {changed(item)}"]),
}


class Variations:
    def __init__(self, block: Block) -> None:
        self.block = block

    def case(self, kind: str, subject: str, items: list[str], version: str = "3.7", before: str = "") -> Case:
        start = {"3.7": "#version 3.7;\nglobal_settings { assumed_gamma 1 }", "none": ""}.get(
            version, f"#version {version};")
        scene = f"{start}\n{before}\n{self.block.scene.replace('@', ' '.join(items))}\n"
        return Case(self.block.name, kind, subject, scene, self.block.estimated)

    def among_usual(self, item: str, written: str) -> list[str]:
        """The block's head and usual items, with `written` in the place of `item`."""
        items = [self.block.head, *self.block.usual]
        if item in self.block.leading:
            items.insert(1, item)
        elif item not in items:
            items = [one for one in items if not keyword_of(item) or keyword_of(one) != keyword_of(item)] + [item]
        return [written if one == item else one for one in items]

    def of_each_item(self) -> Iterator[Case]:
        block = self.block
        own = [block.head, *block.own] if block.head else block.own
        for item in own + block.borrowed:
            yield self.case("alone", item, self.among_usual(item, item))
        yield self.case("left out", "everything", [block.head])
        for item in block.usual:
            yield self.case("left out", item, self.among_usual(item, ""))
        for item in own:
            for kind, rewrite in REWRITES.items():
                for written in dict.fromkeys(rewrite(item)):
                    if written != item:
                        yield self.case(kind, written, self.among_usual(item, written))
            for version in OLD_VERSIONS:
                yield self.case(f"version {version}", item, self.among_usual(item, item), version)

    def mixture(self, random: Random) -> list[str]:
        choices = self.block.items + self.block.borrowed
        items = self.block.usual + random.sample(choices, min(len(choices), random.randint(1, 3)))
        random.shuffle(items)
        if self.block.leading and random.random() < 0.8:
            return [random.choice(sorted(self.block.leading)), *(one for one in items if one not in self.block.leading)]
        return items

    def of_mixtures(self, random: Random, strangers: list[str]) -> Iterator[Case]:
        block = self.block
        for _ in range(2 + len(block.own) + len(block.borrowed) // 4):
            items = self.mixture(random)
            version = random.choice(OLD_VERSIONS) if random.random() < 0.25 else "3.7"
            yield self.case("reordered" + ("" if version == "3.7" else f", version {version}"), " ".join(items),
                            [block.head, *items], version)
            salt = random.random()
            stranger = min(strangers, key=lambda item: rank(f"{salt} {item}"))
            yield self.case("stranger", stranger, [block.head, *block.usual, stranger])
            if block.declared and (name := re.search(r"(\w+) \{ @", block.scene)):
                items = self.mixture(random)
                cut = random.randint(0, len(items))
                first, second = " ".join(items[:cut]), " ".join(items[cut:])
                yield self.case("declared", f"{first} | {second}", ["Declared", second],
                                before=f"#declare Declared = {name[1]} {{ {block.head} {first} }}")


def all_cases(blocks: list[Block], seed: int) -> list[Case]:
    """Each block draws its own random numbers, so a new sample leaves the other blocks' mixtures as they were."""
    strangers = sorted({item for block in blocks for item in block.own if keyword_of(item).islower()})
    cases: dict[str, Case] = {}
    for block in blocks:
        variations = Variations(block)
        for case in (*variations.of_each_item(), *variations.of_mixtures(Random(f"{seed} {block.name}"), strangers)):
            cases.setdefault(case.scene, case)
    return list(cases.values())
