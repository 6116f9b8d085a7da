"""Write the images and density files that the scenes here read."""

import struct
import sys
from pathlib import Path

from PIL import Image

folder = Path(sys.argv[1])

pair = Image.new("RGBA", (2, 1))
pair.putdata([(128, 64, 200, 100), (20, 220, 100, 255)])
pair.save(folder / "alpha.png")
for extension in ("png", "ppm", "tga", "bmp"):
    pair.convert("RGB").save(folder / f"pair.{extension}")

indexed = Image.new("P", (2, 1))
indexed.putpalette([0, 0, 0, 128, 64, 200, 20, 220, 100])
indexed.putdata([1, 2])
indexed.save(folder / "indexed.gif", optimize=False)

(folder / "ramp.df3").write_bytes(struct.pack(">5H", 2, 1, 1, 0, 65535))
(folder / "short.df3").write_bytes(struct.pack(">5H", 60000, 60000, 60000, 0, 0))
