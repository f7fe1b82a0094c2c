#!/usr/bin/env python3
"""Writes the licence notices of every crate that is linked into a package."""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NOTICE_NAMES = ("licen", "unlicen", "copying", "copyright", "notice")
PREFACE = """Portcullis is linked with Rust's standard library (MIT OR Apache-2.0, copyright the Rust Project
Developers) and with the crates below. The LICENSE files have the text of those licences.
"""
MUSL = """This static build also holds the C library musl (MIT, copyright Rich Felker and the other authors of musl) and
LLVM's libunwind (Apache-2.0 WITH LLVM-exception, copyright the contributors to the LLVM Project).
"""


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def linked_crates(package: str, target: str) -> list[dict[str, Any]]:
    tree = cargo("tree", f"--package={package}", f"--target={target}", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = json.loads(cargo("metadata", "--format-version=1", f"--filter-platform={target}"))["packages"]
    return [crate for crate in crates if crate["source"] and (crate["name"], f"v{crate['version']}") in linked]


def notice(crate: dict[str, Any]) -> str:
    """Its licence and authors, and every file of notices that it comes with."""
    lines = ["=" * 100, f"{crate['name']} {crate['version']}: {crate['license']}", *crate["authors"]]
    for path in sorted(Path(crate["manifest_path"]).parent.iterdir()):
        if path.is_file() and path.name.lower().startswith(NOTICE_NAMES):
            lines += ["", f"--- {path.name}", "", path.read_text(encoding="utf-8", errors="replace")]
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--package", default="portcullis")
    parser.add_argument("--target", default="host-tuple")
    arguments = parser.parse_args()
    output = arguments.output
    notices = [notice(crate) for crate in linked_crates(arguments.package, arguments.target)]
    preface = PREFACE + MUSL if arguments.target.endswith("-musl") else PREFACE
    output.write_text("\n".join([preface, *notices]), encoding="utf-8")
    print(f"wrote the notices of {len(notices)} crates to {output}")


if __name__ == "__main__":
    main()
