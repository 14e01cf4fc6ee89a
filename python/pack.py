"""Packs a folder as a wheel for this platform, and prints its path: pack.py PACKAGE VERSION OUT.

It needs only the standard library, so that building needs no registry.
"""

import base64
import csv
import hashlib
import io
import sys
import sysconfig
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
NATIVE = (".so", ".dll", ".dylib", ".jnilib")


def platform(library: bytes) -> bytes:
    """The part of an ELF or Mach-O header that names the format and the processor."""
    return library[:5] + library[18:20] if library.startswith(b"\x7fELF") else library[:8]


def without_foreign_code(jar: Path, own: bytes) -> bytes:
    """A jar without its native libraries for other platforms, which are most of its size."""
    with zipfile.ZipFile(jar) as source:
        natives = [name for name in source.namelist() if name.endswith(NATIVE)]
        foreign = {name for name in natives if platform(source.open(name).read(20)) != own}
        if not foreign:
            return jar.read_bytes()
        kept = io.BytesIO()
        with zipfile.ZipFile(kept, "w") as target:
            for entry in source.infolist():
                if entry.filename not in foreign:
                    target.writestr(entry, source.read(entry))
        return kept.getvalue()


def files(package: Path, version: str, tag: str) -> Iterator[tuple[str, bytes, int]]:
    """Each file's name in the wheel, its content and its mode."""
    own = platform(next(package.glob("runtime/java/lib/libjava.*")).read_bytes())
    for file in sorted(filter(Path.is_file, package.rglob("*"))):
        content = without_foreign_code(file, own) if file.suffix == ".jar" else file.read_bytes()
        mode = 0o755 if file.stat().st_mode & 0o100 else 0o644
        yield file.relative_to(package.parent).as_posix(), content, mode

    project = tomllib.loads((HERE / "pyproject.toml").read_text())["project"]
    notices = ["LICENSE", "NOTICE"]
    texts = {
        "METADATA": [
            "Metadata-Version: 2.4",
            f"Name: {project['name']}",
            f"Version: {version}",
            f"Summary: {project['description']}",
            f"Requires-Python: {project['requires-python']}",
            f"License-Expression: {project['license']}",
            *(f"License-File: {name}" for name in notices),
            *(f"Classifier: {it}" for it in project["classifiers"]),
            *(f"Requires-Dist: {it}" for it in project["dependencies"]),
        ],
        "WHEEL": [
            "Wheel-Version: 1.0",
            "Generator: verge",
            "Root-Is-Purelib: false",
            f"Tag: {tag}",
        ],
        "entry_points.txt": ["[console_scripts]", *map(" = ".join, project["scripts"].items())],
    }
    for name, lines in texts.items():
        yield f"verge-{version}.dist-info/{name}", "\n".join([*lines, ""]).encode(), 0o644
    for name in notices:
        yield f"verge-{version}.dist-info/licenses/{name}", (HERE.parent / name).read_bytes(), 0o644


def pack(package: Path, version: str, out: Path) -> Path:
    tag = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
    unfinished = package.with_suffix(".zip")
    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    with zipfile.ZipFile(unfinished, "w") as wheel:

        def add(name: str, content: bytes, mode: int) -> None:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100000 | mode) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)

        for name, content, mode in files(package, version, tag):
            add(name, content, mode)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
            rows.writerow([name, f"sha256={digest.decode()}", len(content)])
        listing = f"verge-{version}.dist-info/RECORD"
        rows.writerow([listing, "", ""])
        add(listing, record.getvalue().encode(), 0o644)
    return unfinished.replace(out / f"verge-{version}-{tag}.whl")


if __name__ == "__main__":
    print(pack(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])))
