#!/usr/bin/env python3
"""Compares `terravet check` with cfn-lint on every JSON and YAML file below a folder.

An error of cfn-lint is *found* if terravet marks its line, or a line that is nested below it, with an error or with a
warning of the stage `apply`. Each place that a finding points to counts, such as each step of a cycle. Errors of one
rule on one line count once. An error of terravet is *extra* if it matches none in this way.

The table splits the errors that are not found by their cause. Where a value fits none of several schemas, cfn-lint says
so, and also lists how it differs from one of them: an `Api` event "is not one of ['S3']". Those count as missed too.

cfn-lint must be on PATH. It is slow, so its errors are kept in RECORDS, and a run that was cut short resumes.
Exits 3 if less than 90% is found.
"""

from __future__ import annotations

import argparse
import fnmatch
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

EXTENSIONS = {".json", ".yaml", ".yml", ".template"}
BATCH_SIZE = 60
TARGET = 0.9
# The rules that report a value which fits none of several schemas.
CHOICE_RULES = {"E3017", "E3018"}


@dataclass(frozen=True, order=True)
class Finding:
    """What one tool says about some lines of a template."""

    template: str
    line: int
    code: str
    message: str
    marked: frozenset[int] = frozenset()
    is_error: bool = True
    # Whether it says that a deployment would fail, which a warning may do too.
    is_failure: bool = True

    def __str__(self) -> str:
        summary = " ".join(self.message.split())[:200]
        return f"{self.template}:{self.line}: {self.code} {summary}"


def is_set_aside(template: str, seed: int) -> bool:
    """True for a third of all names, so that the product can be tuned on the others."""
    digest = hashlib.sha256(f"{seed}:{template}".encode()).digest()
    return int.from_bytes(digest) % 3 == 0


def add_transform(template: Path) -> None:
    """The transform's own tests call it directly, so most of their templates do not declare it."""
    text = template.read_text()
    if not re.search(r"^Transform:", text, flags=re.MULTILINE):
        template.write_text(f"{text}\nTransform: AWS::Serverless-2016-10-31\n")


def run_cfn_lint(folder: Path, templates: list[str]) -> list[Any]:
    """One template can crash a whole run, so a run that fails is split until that one is alone."""
    command = ["cfn-lint", "--format", "json", "--non-zero-exit-code", "none", "--template", *templates]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if run.returncode == 0:
        return list(json.loads(run.stdout))
    if "Traceback" not in run.stderr:
        sys.exit(f"cfn-lint exited with {run.returncode}: {run.stderr}")
    if len(templates) == 1:
        print(f"cfn-lint crashes on {templates[0]}, which counts as having no error", file=sys.stderr)
        return []
    middle = len(templates) // 2
    return run_cfn_lint(folder, templates[:middle]) + run_cfn_lint(folder, templates[middle:])


def record_path(records: Path, folder: Path, template: str) -> Path:
    digest = hashlib.sha256(template.encode() + (folder / template).read_bytes())
    return records / f"{digest.hexdigest()}.json"


def cfn_lint_errors(folder: Path, templates: list[str], records: Path) -> list[Finding]:
    records.mkdir(parents=True, exist_ok=True)
    paths = {template: record_path(records, folder, template) for template in templates}
    missing = [template for template in templates if not paths[template].exists()]
    for start in range(0, len(missing), BATCH_SIZE):
        batch = missing[start : start + BATCH_SIZE]
        matches: dict[str, list[Any]] = {template: [] for template in batch}
        for match in run_cfn_lint(folder, batch):
            matches[match["Filename"]].append(match)
        for template in batch:
            paths[template].write_text(json.dumps(matches[template]))

    errors: dict[tuple[str, int, str], Finding] = {}
    for template in templates:
        for match in json.loads(paths[template].read_text()):
            if match["Level"] == "Error":
                place = (template, match["Location"]["Start"]["LineNumber"], match["Rule"]["Id"])
                errors.setdefault(place, Finding(*place, match["Message"]))
    return sorted(errors.values())


def terravet_findings(terravet: Path, folder: Path, templates: list[str]) -> list[Finding]:
    """All but the lints."""
    command = [str(terravet), "check", "--format", "sarif", *templates]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        sys.exit(f"terravet exited with {run.returncode}: {run.stderr}")
    findings = []
    for result in json.loads(run.stdout)["runs"][0]["results"]:
        is_error = result["level"] == "error"
        stage = result["properties"]["stage"]
        if not is_error and stage == "style":
            continue
        places = [it["physicalLocation"] for it in result["locations"] + result.get("relatedLocations", [])]
        regions = [place["region"] for place in places]
        marked = frozenset(line for it in regions for line in range(it["startLine"], it["endLine"] + 1))
        template = unquote(places[0]["artifactLocation"]["uri"])
        message = result["message"]["text"]
        line, is_failure = regions[0]["startLine"], is_error or stage == "apply"
        findings.append(Finding(template, line, result["ruleId"], message, marked, is_error, is_failure))
    return findings


def nested_lines(lines: list[str], first: int) -> range:
    """The line `first`, counted from 1, and those that are nested below it."""

    def depth(line: str) -> int:
        # The items of a YAML list may stand in the column of their key.
        return 2 * (len(line) - len(line.lstrip())) + line.lstrip().startswith("- ")

    last = first
    for number, line in enumerate(lines[first:], start=first + 1):
        if line.strip() and not line.lstrip().startswith("#"):
            if depth(line) <= depth(lines[first - 1]):
                break
            last = number
    return range(first, last + 1)


def lines_of(folder: Path, error: Finding) -> range:
    return nested_lines((folder / error.template).read_text(errors="replace").split("\n"), error.line)


def without_explanations(folder: Path, errors: list[Finding]) -> list[Finding]:
    """Leaves out each error that stands within a failed choice between schemas."""
    choices: dict[str, list[tuple[Finding, range]]] = defaultdict(list)
    for error in errors:
        if error.code in CHOICE_RULES:
            choices[error.template].append((error, lines_of(folder, error)))

    def outermost(error: Finding) -> Finding:
        return next((choice for choice, lines in choices[error.template] if error.line in lines), error)

    return [error for error in errors if outermost(error) == error]


def compared(folder: Path, theirs: list[Finding], ours: list[Finding]) -> tuple[list[Finding], list[Finding]]:
    """The errors that only cfn-lint has, and those that only terravet has."""
    marked: dict[str, set[int]] = defaultdict(set)
    for finding in ours:
        marked[finding.template] |= finding.marked
    missed = []
    named: dict[str, set[int]] = defaultdict(set)
    for error in theirs:
        lines = lines_of(folder, error)
        named[error.template].update(lines)
        if marked[error.template].isdisjoint(lines):
            missed.append(error)
    return missed, [it for it in ours if it.is_error and named[it.template].isdisjoint(it.marked)]


def causes_of(folder: Path, theirs: list[Finding], missed: list[Finding], ours: list[Finding]) -> dict[Finding, str]:
    outermost = set(without_explanations(folder, theirs))
    unmarked = set(compared(folder, missed, ours)[0])

    def cause(error: Finding) -> str:
        if error not in outermost:
            return "how a value differs from one of several schemas, none of which it fits"
        if error.code == "E0002" or error.message.startswith("Exception "):
            return "an exception within cfn-lint"
        if error not in unmarked:
            return "terravet only warns there, as of a name that may be newer"
        return "any other"

    return {error: cause(error) for error in missed}


def print_table(total: int, causes: dict[Finding, str]) -> None:
    rows = [("Found by terravet", total - len(causes))]
    rows += [(f"Missed: {cause}", count) for cause, count in Counter(causes.values()).most_common()]
    print("| cfn-lint's errors | Number | Share |\n|---|--:|--:|")
    for label, count in rows:
        print(f"| {label} | {count:,} | {count / max(total, 1):.1%} |")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("terravet", type=Path, metavar="TERRAVET")
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("records", type=Path, metavar="RECORDS")
    parser.add_argument("--part", choices=["all", "aside", "rest"], default="all", help="a seeded third, or the rest")
    parser.add_argument("--only", metavar="GLOB", default="*", help="take only the templates whose paths match")
    parser.add_argument("--add-transform", metavar="GLOB", default="", help="declare SAM in these YAML templates")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--details", action="store_true", help="list each missed and each extra error")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    files = (path for path in arguments.folder.rglob("*") if path.suffix in EXTENSIONS and path.is_file())
    templates = sorted(path.relative_to(arguments.folder).as_posix() for path in files)
    templates = fnmatch.filter(templates, arguments.only)
    if arguments.part != "all":
        templates = [it for it in templates if is_set_aside(it, arguments.seed) == (arguments.part == "aside")]
    if not templates:
        sys.exit(f"there is no template below {arguments.folder}")

    # In a copy, no settings file of either tool applies, and both give the same file names.
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary) / "templates"
        shutil.copytree(arguments.folder, folder, ignore=shutil.ignore_patterns(".git", ".cfnlintrc*", ".terravet*"))
        for template in fnmatch.filter(templates, arguments.add_transform):
            add_transform(folder / template)
        theirs = cfn_lint_errors(folder, templates, arguments.records)
        ours = terravet_findings(arguments.terravet.resolve(), folder, templates)
        missed, extra = compared(folder, theirs, [finding for finding in ours if finding.is_failure])
        causes = causes_of(folder, theirs, missed, ours)

    if arguments.details:
        for error in missed:
            print(f"missed ({causes[error]}): {error}")
        for error in extra:
            print(f"extra: {error}")
    print_table(len(theirs), causes)
    passed = set(templates) - {error.template for error in theirs}
    refused = passed & {error.template for error in extra}
    print(f"\ncfn-lint passes {len(passed)} of {len(templates):,} templates. terravet refuses {len(refused)} of those.")
    return 0 if len(theirs) - len(missed) >= TARGET * len(theirs) else 3


if __name__ == "__main__":
    sys.exit(main())
