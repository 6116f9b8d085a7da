"""Write a scene for each pattern in probes.tsv, which holds values that POV-Ray 3.7.0.10 printed."""

import csv
import re
import sys
from itertools import groupby
from pathlib import Path

TOLERANCE = 1e-4

folder = Path(sys.argv[1])
with open(folder / "probes.tsv", encoding="ascii") as table:
    probes = list(csv.DictReader(table, delimiter="\t"))

for number, (pattern, rows) in enumerate(groupby(probes, lambda row: row["kind"])):
    lines = ["// expect: ok", "#version 3.7;", f"#declare Value = function {{ pattern {{ {pattern} }} }}"]
    for row in rows:
        call = f"Value({row['x']}, {row['y']}, {row['z']})"
        lines.append(f'#if (!(abs({call} - {row["value"]}) < {TOLERANCE})) #error str({call}, 0, 7) #end')
    name = re.sub(r"\W+", "_", pattern.removeprefix("pigment_pattern"))[:40].strip("_")
    (folder / f"{name}_{number}.pov").write_text("\n".join(lines) + "\n")
