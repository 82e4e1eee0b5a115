"""Holds licenses/README.md to the jars of an unpacked release.

Usage: check_licences.py RELEASE PATHS

PATHS is a file with the jars' class path in Maven's repository, where their poms lie beside them. Native code, and classes that a
jar bundles without their pom, cannot be seen here. Look for those when you add a jar or change its version.
"""

import re
import sys
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

# How poms spell each licence. One that says only "BSD" fits both forms.
SPELLINGS = {
    "Apache-2.0": r"Apache.*2\.0",
    "BSD-2-Clause": r"BSD(?!.3)",
    "BSD-3-Clause": r"BSD(?!.2)|Eclipse Distribution|Go license",
    "EPL-2.0": r"(EPL|Eclipse Public).*2\.0",
}

# The first words of the licences whose text a jar carries, so that it needs no file of ours.
CARRIED = {"CDDL": "COMMON DEVELOPMENT AND DISTRIBUTION", "Unicode-3.0": "UNICODE LICENSE V3"}

NOTICE = re.compile(r"(?i)(licen[cs]e|notice)(?!.*(\.class|\.py|/)$)")


class Row(NamedTuple):
    library: str
    jars: list[str]
    licence: str
    groups: list[str]


def rows(table: str) -> list[Row]:
    found = []
    for line in re.findall(r"(?m)^\|.*`.*", table):
        library, jars, licence, groups = [cell.strip() for cell in line.split("|")][1:5]
        found.append(Row(library, re.findall("`(.+?)`", jars), licence, re.findall("`(.+?)`", groups)))
    return found


def matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def group(pom: Element) -> str:
    return pom.findtext("{*}groupId", "") or pom.findtext("{*}parent/{*}groupId", "")


def declared(pom: Element) -> list[str]:
    return [name.text or "" for name in pom.findall("{*}licenses/{*}license/{*}name")]


def inherited(pom: Element, repository: Path) -> list[str]:
    parent = pom.find("{*}parent")
    if declared(pom) or parent is None:
        return declared(pom)
    name, version = parent.findtext("{*}artifactId", ""), parent.findtext("{*}version", "")
    path = repository.joinpath(*group(parent).split("."), name, version, f"{name}-{version}.pom")
    return inherited(fromstring(path.read_bytes()), repository)


def offers(licences: list[str], candidates: list[Row]) -> bool:
    return any(re.search(SPELLINGS.get(row.licence, row.licence), name) for row in candidates for name in licences)


def artifact(jar: Path) -> str:
    return jar.parents[1].name


def faults_of(jar: Path, own: list[Row], inside: list[Row], folder: Path) -> Iterator[str]:
    pom = fromstring(jar.with_name(f"{artifact(jar)}-{jar.parent.name}.pom").read_bytes())
    licences = inherited(pom, jar.parents[3 + group(pom).count(".")])
    if not offers(licences, own):
        yield f"needs a row with one of the licences {licences}"
    with ZipFile(jar) as archive:
        for entry in archive.namelist():
            if fnmatch(entry, "META-INF/maven/*/pom.xml") and (bundled := entry.split("/")[2]) != group(pom):
                candidates = [row for row in inside if matches(bundled, row.groups)]
                licences = declared(fromstring(archive.read(entry)))
                if not candidates or (licences and not offers(licences, candidates)):
                    yield f"needs a row for {entry}, which declares {licences}"
        notices = list(filter(NOTICE.search, archive.namelist()))
        texts = b"".join(map(archive.read, notices)).decode(errors="replace")
    for notice in notices:
        if not (folder / "jars" / artifact(jar) / notice).is_file():
            yield f"its {notice} is not in licenses/jars"
    for licence in {row.licence for row in own + inside} - {"Apache-2.0"}:
        if not (CARRIED[licence] in texts if licence in CARRIED else (folder / f"{licence}.txt").is_file()):
            yield f"the release lacks the text of {licence}"


def faults(release: Path, paths: Path) -> Iterator[str]:
    folder = release / "licenses"
    _, own, inside = map(rows, (folder / "README.md").read_text("utf-8").split("\n## "))
    jars = [Path(path) for path in paths.read_text("utf-8").strip().split(":")]
    for row in own + inside:
        for pattern in row.jars:
            if not any(fnmatch(artifact(jar), pattern) for jar in jars):
                yield f"{row.library}: no jar is named {pattern}"
    for jar in jars:
        its_own, inside_it = ([row for row in table if matches(artifact(jar), row.jars)] for table in (own, inside))
        yield from (f"{jar.name}: {fault}" for fault in faults_of(jar, its_own, inside_it, folder))


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]), Path(sys.argv[2]))) or 0)
