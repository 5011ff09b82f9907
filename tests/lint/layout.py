#!/usr/bin/env python3
"""Holds the C files below the current folder to tools/make/folders.txt, and to the other rules of
docs/architecture.md#folders. `make lint` runs it."""
import collections
import re
import sys
from pathlib import Path

TABLE = Path("tools/make/folders.txt")
MOST_FILES = 22
LIBRARY_OF = {"zstd": "libzstd", "zlib": "zlib", "editline": "libedit",  # by a header's first word
              "microhttpd": "libmicrohttpd", "mpi": "mpi"}


def includes(file):
    return re.findall(r'^#\s*include ["<](.*)[">]', file.read_text(), re.MULTILINE)


def project_header(file, include):
    """The header that an include names, or None if it is the system's or generated."""
    found = [path for path in (file.parent / include, Path(include)) if path.is_file()]
    return found[0].resolve().relative_to(Path.cwd()) if found else None


def check_includes(files):
    rows = [line.split() for line in TABLE.read_text().splitlines() if line and line[0] != "#"]
    allowed = {row[0]: {"format/base", *row} for row in rows}
    for row in rows:
        if f"{row[0]}/*" in row:
            subfolders = {str(path) for path in Path(row[0]).glob("*") if path.is_dir()}
            allowed[row[0]] |= subfolders
            allowed = dict.fromkeys(subfolders, allowed[row[0]]) | allowed
    for file in files:
        if str(file.parent) not in allowed:
            yield f"{file}: its folder has no line in {TABLE}"
            continue
        for include in includes(file):
            header = project_header(file, include)
            library = LIBRARY_OF.get(re.match("[a-z]*", include)[0])
            names = {str(header), str(header.parent)} if header else {library} - {None}
            if names and not names & allowed[str(file.parent)]:
                yield f"{file}: {TABLE} does not let it include {include}"


def check_sizes(files):
    for folder, count in collections.Counter(file.parent for file in files).items():
        if count > MOST_FILES:
            yield f"{folder}: has {count} source files; the most is {MOST_FILES}"


def check_names(files):
    named = {}
    for module in sorted({file.with_suffix("") for file in files if file.stem != "main"}):
        if named.setdefault(module.name, module) != module:
            yield f"{module}: has the same name as {named[module.name]}"


def check_pairs(files):
    headers = [(file, project_header(file, name)) for file in files for name in includes(file)]
    uses = {(file.with_suffix(""), header.with_suffix("")) for file, header in headers if header}
    for one, other in sorted(uses):
        if one < other and (other, one) in uses:
            yield f"{one} and {other} include each other"


def main():
    files = sorted(file for top in ("builder", "format", "query", "tools")
                   for file in Path(top).rglob("*.[ch]") if "build" not in file.parts)
    checks = check_includes, check_sizes, check_names, check_pairs
    sys.exit("\n".join(fault for check in checks for fault in check(files)) or None)


main()
