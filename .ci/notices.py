"""Prints LICENSE-CRATES: the notices of the crates that the `fourscan` command links, on any platform that it is built for."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
TARGETS = ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]
NOTICE_NAME = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense)", re.IGNORECASE)
RULE = "-" * 80

HEAD = """\
The fourscan command links the Rust standard library, which is Copyright (c) The Rust Project Contributors, under MIT OR
Apache-2.0, and the crates below. Their notices follow the list. The Apache License is in LICENSE-APACHE.
"""


def cargo(*args: str) -> str:
    return subprocess.run(["cargo", *args, "--locked"], cwd=PROJECT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_crates() -> set[tuple[str, str]]:
    """Each one's name and version. Macros and build scripts leave no code of their own in the binary."""
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    return set(re.findall(r"^(?!fourscan )(\S+) v(\S+)", tree, re.MULTILINE))


def notices(folder: Path) -> list[str]:
    """The texts of a crate's licence files, less its copy of the Apache License."""
    files = sorted(file for file in folder.iterdir() if file.is_file() and NOTICE_NAME.match(file.name))
    texts = ["\n".join(line.rstrip() for line in file.read_text("utf-8").splitlines()).strip("\n") for file in files]
    return [text for text in texts if not text.lstrip().startswith("Apache License")]


def main() -> None:
    linked = linked_crates()
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    lines, holders = [HEAD], defaultdict[str, list[str]](list)
    for crate in sorted(packages, key=lambda crate: (crate["name"], crate["version"])):
        if (crate["name"], crate["version"]) in linked:
            texts = notices(Path(crate["manifest_path"]).parent)
            # A crate that ships no notice is credited to its authors.
            authors = [re.sub(r" *<.*>", "", author) for author in crate["authors"] if not texts]
            lines.append(", ".join([f"{crate['name']} {crate['version']}: {crate['license']}", *authors]))
            for text in texts:
                holders[text].append(crate["name"])
    lines += [f"\n{RULE}\n{', '.join(names)}\n{RULE}\n{text}" for text, names in holders.items()]
    sys.stdout.buffer.write(("\n".join(lines) + "\n").encode())


if __name__ == "__main__":
    main()
