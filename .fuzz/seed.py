#!/usr/bin/env python3
"""Fills corpus/ from the bundled worlds and the fixtures. It needs `cargo build` first, to make saves."""

import hashlib
import re
import subprocess
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCRIPT_KEYS = {"do", "after", "on_enter", "on_leave", "on_start", "on_edge", "on_defeat", "on_begin", "on_end"}


def add(target, text):
    folder = ROOT / ".fuzz/corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    (folder / hashlib.sha1(text.encode()).hexdigest()).write_text(text)


def add_strings(value, key=""):
    if isinstance(value, dict):
        for name, inner in value.items():
            add_strings(inner, name)
    elif isinstance(value, list):
        for inner in value:
            add_strings(inner, key)
    elif isinstance(value, str) and key in SCRIPT_KEYS:
        add("script", value)
    elif isinstance(value, str) and "{" in value:
        add("template", value)


for path in [*ROOT.glob("worlds/**/*.toml"), *ROOT.glob("tests/fixtures/**/*.toml")]:
    add("loader", path.read_text())
    add_strings(tomllib.loads(path.read_text()))
for path in ROOT.glob("docs/*.md"):
    for example in re.findall(r"```toml\n(.*?)```", path.read_text(), re.S):
        add("loader", example)

lines = (ROOT / "tests/fixtures/parser/walkthrough_commands.txt").read_text().splitlines()
for start in range(0, len(lines), 4):
    add("command", "\n".join(lines[start : start + 4]))

for world, moves in [
    ("tests/fixtures/mill.toml", "Ann\ntake lamp\neat apple\nask miller about key\ntalk to miller\n"),
    ("tests/fixtures/evening.toml", "jump\nswim\nsing\nwait 40 minutes\npray\n1\nmoney\n"),
    ("worlds/bakery.toml", "Ann\ntake all\nnorth\neast\ntake all\n"),
]:
    with tempfile.TemporaryDirectory() as saves:
        command = [ROOT / "target/debug/advent", "play", ROOT / world, "--save-dir", saves]
        subprocess.run(command, input=f"{moves}save\n", text=True, stdout=subprocess.DEVNULL, check=True)
        for path in Path(saves).iterdir():
            add("save", path.read_text())
