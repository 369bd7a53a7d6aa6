#!/usr/bin/env python3
"""Fails if source files import each other, however long the way round.

A re-export counts as its origin. A file is part of the modules above it, and may use what those define.
"""
import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Name = tuple[str, ...]


def leaves(tree: str) -> Iterator[Name]:
    """The paths that the tree of a `use` names."""
    prefixes: list[Name] = [()]
    path: Name = ()
    for token in re.findall(r"\w+|[{},]", re.sub(r" as \w+", "", tree) + ","):
        if token == "{":
            prefixes.append(prefixes[-1] + path)
        elif token not in ",}":
            path += (token,)
            continue
        elif path:
            yield prefixes[-1] + path
        if token == "}":
            prefixes.pop()
        path = ()


def crate_of(file: Path) -> str:
    return "program" if file.parts[1] in ("main.rs", "cli", "viewer", "output.rs", "saving.rs", "worlds.rs") else "library"


def module_of(file: Path) -> Name:
    return (crate_of(file), *(part for part in file.with_suffix("").parts[1:] if part not in ("mod", "lib", "main")))


FILES = {module_of(file): file for file in sorted(Path("src").rglob("*.rs"))}
TEXTS = {module: re.sub(r"//.*", "", file.read_text().split("#[cfg(test)]\nmod tests {")[0]) for module, file in FILES.items()}
USES = {module: re.findall(r"^ *(pub\S* )?use ([^;]+);", text, re.M) for module, text in TEXTS.items()}


def origin(module: Name, path: Name, depth: int = 0) -> Name | None:
    """The module that defines what `path` names in `module`, unless that is another crate's."""
    for place, step in enumerate(path):
        if step in ("crate", "super", "self"):
            module = {"crate": module[:1], "super": module[:-1], "self": module}[step]
        elif module + (step,) in FILES:
            module += (step,)
        elif place == 0:
            return None
        else:
            found = (leaf for _, tree in USES[module] for leaf in leaves(tree) if leaf[-1] == step and len(leaf) > 1)
            return next((origin(module, leaf, depth + 1) for leaf in found if depth < 8), module)
    return module


def imports(module: Name) -> set[Name]:
    code = re.sub(r"^ *(pub\S* )?use [^;]+;", "", TEXTS[module], flags=re.M)
    words = set(re.findall(r"\w+", code))
    used = [leaf for is_public, tree in USES[module] for leaf in leaves(tree) if not is_public or leaf[-1] in words]
    spelt = [tuple(path.split("::")) for path in re.findall(r"(?<![\w:])\w+(?:::\w+)+", code)]
    return {found for path in used + spelt if (found := origin(module, path)) and found != module[: len(found)]}


graph, circles = {module: imports(module) for module in FILES}, 0
while True:
    try:
        graphlib.TopologicalSorter(graph).prepare()
        sys.exit(circles > 0)
    except graphlib.CycleError as error:
        circle = error.args[1]
        print("A circle of imports:", " -> ".join(str(FILES[module]) for module in reversed(circle)), file=sys.stderr)
        graph[circle[1]].remove(circle[0])
        circles += 1
