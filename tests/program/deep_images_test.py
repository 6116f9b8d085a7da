"""TIFF and EXR files in their rarer forms, written here from the formats' definitions."""

import itertools
import struct
import unittest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness import HEAD, ProgramTest

Array = NDArray[Any]
RANDOM = np.random.default_rng(1)


def tiff(samples: Array, bits: int = 0, tile: int = 0, planes: bool = False, big: bool = False,
         tags: dict[int, list[int]] = {}) -> bytes:
    """Without compression, in the byte order of the samples. A strip has two rows."""
    height, width, count = samples.shape
    order = ">" if samples.dtype.byteorder == ">" else "<"

    def packed(block: Array) -> bytes:
        if tile:
            block = np.pad(block, [(0, tile - block.shape[0]), (0, tile - block.shape[1]), (0, 0)]).astype(block.dtype)
        if not bits:
            return block.tobytes()
        digits = block[..., None] >> np.arange(bits)[::-1] & 1
        return np.packbits(digits.reshape(len(block), -1), axis=1).tobytes()

    rows, columns = (tile, tile) if tile else (2, width)
    blocks = [packed(plane[y:y + rows, x:x + columns]) for plane in np.split(samples, count if planes else 1, axis=2)
              for y in range(0, height, rows) for x in range(0, width, columns)]
    sizes = [len(block) for block in blocks]
    *offsets, end = itertools.accumulate(sizes, initial=16)
    places = {322: [tile], 323: [tile], 324: offsets, 325: sizes} if tile else {273: offsets, 278: [2], 279: sizes}
    fields = {256: [width], 257: [height], 258: [bits or 8 * samples.itemsize] * count, 262: [2 if count > 2 else 1],
              277: [count], 284: [1 + planes], 339: [1 + "uif".index(samples.dtype.kind)] * count, **places, **tags}
    word, room = ("Q", 8) if big else ("I", 4)
    lists = entries = b""
    for tag, values in sorted(fields.items()):
        value = struct.pack(f"{order}{len(values)}I", *values)
        if len(value) > room:
            lists, value = lists + value, struct.pack(order + word, end + len(lists))
        entries += struct.pack(f"{order}HH{word}", tag, 4, len(values)) + value.ljust(room, b"\0")
    start = end + len(lists)
    head = struct.pack(order + "HHHQ", 43, 8, 0, start) if big else struct.pack(order + "HI8x", 42, start)
    return ((b"MM" if order == ">" else b"II") + head + b"".join(blocks) + lists
            + struct.pack(order + ("Q" if big else "H"), len(fields)) + entries + bytes(room))


def exr(channels: dict[str, Array]) -> bytes:
    """Floats without compression, in a window that does not start at the origin."""
    names = sorted(channels)
    height, width = channels[names[0]].shape
    window = struct.pack("<4i", 5, -1, width + 4, height - 2)
    listed = b"".join(name.encode() + struct.pack("<x4i", 2, 0, 1, 1) for name in names) + b"\0"
    attributes = [("channels", "chlist", listed), ("compression", "compression", b"\0"),
                  ("dataWindow", "box2i", window), ("displayWindow", "box2i", window)]
    head = b"v/1\x01\x02\0\0\0" + b"".join(f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value
                                           for name, kind, value in attributes) + b"\0"
    rows = [struct.pack("<2i", y - 1, 4 * width * len(names))
            + b"".join(channels[name][y].astype("<f4").tobytes() for name in names) for y in range(height)]
    offsets = [struct.pack("<Q", len(head) + 8 * height + y * len(rows[0])) for y in range(height)]
    return b"".join([head, *offsets, *rows])


class DeepImages(ProgramTest):
    def check(self, file: bytes, expected: Array) -> None:
        """`expected` has grey, RGB or RGBA."""
        self.write("image", file)
        self.write("s.pov", HEAD + """
            #declare Image = pigment { image_map { "image" } } #declare F = function { pigment { Image } }
            #declare Size = max_extent(Image);
            #for (Y, Size.y - 0.5, 0, -1) #for (X, 0.5, Size.x)
              #debug concat(vstr(5, F(X / Size.x, Y / Size.y, 0), " ", 0, 7), " ")
            #end #debug "\\n" #end""")
        got = np.array([line.split() for line in self.says("sdlrender s.pov --check").splitlines()], float)
        got = got.reshape(len(got), -1, 5)
        colours = np.broadcast_to(expected[..., :3], (*expected.shape[:2], 3))
        np.testing.assert_allclose(got[..., :3], colours, rtol=1e-6, atol=3e-5)
        np.testing.assert_allclose(1 - got[..., 4], expected[..., 3] if expected.shape[2] == 4 else 1, atol=3e-5)

    def test_tiff_numbers_in_every_layout(self) -> None:
        layouts: list[dict[str, Any]] = [{}, {"tile": 16}, {"planes": True}, {"big": True}, {"tile": 16, "planes": 1}]
        forms = [("u1", 0), ("<u2", 0), (">u2", 0), ("<u4", 0), ("i1", 0), (">i2", 0), ("<f2", 0), ("<f4", 0),
                 (">f4", 0), ("<f8", 0), ("<u2", 6), ("<u2", 10), ("<u2", 12), ("<u2", 14)]
        for (count, (kind, bits)), layout in zip(itertools.product([1, 3], forms), itertools.cycle(layouts)):
            with self.subTest(kind=kind, bits=bits, count=count, **layout):
                most = 1 if "f" in kind else 2 ** bits - 1 if bits else np.iinfo(kind).max
                samples = (RANDOM.random((5, 19, count)) * (1000 if "f" in kind else most)).astype(kind)
                self.check(tiff(samples, bits, **layout), samples.astype(float) / most)

    def test_tiff_colour_spaces(self) -> None:
        samples = RANDOM.integers(40000, 65536, (3, 2, 4), np.uint16)
        shares = samples / 65535
        self.check(tiff(samples, tags={338: [2]}), shares)
        self.check(tiff(np.array([[[51, 102]]], np.uint8), tags={338: [2]}), np.array([[[0.2, 0.2, 0.2, 0.4]]]))
        self.check(tiff(samples, tags={262: [5]}), (1 - shares[..., :3]) * (1 - shares[..., 3:]))
        self.check(tiff(samples[..., :1], tags={262: [0]}), 1 - shares[..., :1])

    def test_tiff_orientations(self) -> None:
        for kind in np.uint8, np.uint16:
            picture = RANDOM.integers(0, 256, (2, 3, 3)).astype(kind)
            turned = picture.transpose(1, 0, 2)
            stored = [picture, picture[:, ::-1], picture[::-1, ::-1], picture[::-1],
                      turned, turned[::-1], turned[::-1, ::-1], turned[:, ::-1]]
            for number, samples in enumerate(stored, 1):
                with self.subTest(kind=kind, orientation=number):
                    self.check(tiff(samples, tags={274: [number]}), picture / np.iinfo(kind).max)

    def test_exr_keeps_floats_and_finds_the_picture(self) -> None:
        picture = (RANDOM.random((3, 4, 3)) * 1e5).astype(np.float32)
        other = np.ones((3, 4))

        def layer(prefix: str, letters: str = "RGB") -> dict[str, Array]:
            return {prefix + letter: picture[..., i] for i, letter in enumerate(letters)}

        self.check(exr({**layer(""), "Z": other, "Combined.R": other}), picture)
        self.check(exr({**layer("ViewLayer.Combined."), "ViewLayer.AO.R": other, "Z": other}), picture)
        self.check(exr({**layer("diffuse.", "rgb"), "depth.Z": other}), picture)
        self.check(exr(layer("normal.", "XYZ")), picture)
        for letter in "YZ":
            self.check(exr(layer("", letter)), picture[..., :1])

    def test_missing_samples_are_an_error(self) -> None:
        self.write("s.pov", 'box { 0, 1 pigment { image_map { "image" } } }')
        for file in tiff(np.zeros((2, 2, 1), "f4"), tags={256: [4000]}), exr({"R": np.ones((3, 4))})[:-5]:
            self.write("image", file)
            self.refuses("sdlrender s.pov --check", "cannot read the image")


if __name__ == "__main__":
    unittest.main()
