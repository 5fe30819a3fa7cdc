"""Write the gallery to outputs/, and remove from there whatever is not part of it."""

import argparse
from pathlib import Path

from examples.gallery import OUTPUTS, entries, index, produce


def write(files: dict[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def prune(files: dict[str, bytes]) -> None:
    for path in sorted(OUTPUTS.rglob("*"), reverse=True):  # a folder after its contents
        if path.is_dir() and not any(path.iterdir()):
            path.rmdir()
        elif path.is_file() and path.relative_to(OUTPUTS).as_posix() not in files:
            path.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m examples.gallery", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a family, or family/name")
    parser.add_argument("--into", type=Path, default=OUTPUTS, help="another folder to write to")
    options = parser.parse_args()
    listed = entries()
    chosen = [entry for entry in listed if options.only in ("", entry.family, entry.id)]
    if not chosen:
        parser.error(f"no entry {options.only}")
    files = {name: content for entry in chosen for name, content in produce(entry).items()}
    if not options.only:
        files["README.md"] = index(listed).encode()
        if options.into == OUTPUTS:
            prune(files)
    write(files, options.into)
    print(f"Wrote {len(files)} files to {options.into}")


if __name__ == "__main__":
    main()
