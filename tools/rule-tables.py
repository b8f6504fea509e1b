#!/usr/bin/env python3
"""Prints a table of docs/measurements.md about the bundled rules.

    rule-tables.py audit < LOG       sums what tools/audit-rules/run printed, by provider
    rule-tables.py learned < COUNTS  lays out what `audit-rules count` printed
    rule-tables.py cloud             counts the cloud rules
"""

from __future__ import annotations

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

CLOUDS = {"aws": "AWS", "azure": "Azure", "google": "Google Cloud"}
KINDS = [
    *("enum", "range", "length", "pattern", "format", "item count"),
    *("integer", "read-only", "required", "conflict", "one of", "required with"),
]
RELEASE = re.compile(r"([a-z0-9-]+) (\d+\.\d+\.\d+)")
TALLY = re.compile(r"([a-z ]+).*: (\d+) tried, (\d+) false alarms, (\d+) of (\d+) refusals reproduced .*")
PROVIDERS = Path(__file__).resolve().parents[1] / "providers"


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str | int]]) -> None:
    if not rows:
        sys.exit("the input holds nothing to count")
    print(f"| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
    for row in rows:
        print(f"| {' | '.join(cell if isinstance(cell, str) else f'{cell:,}' for cell in row)} |")


def audit_row(name: str, sums: Counter[str]) -> list[str | int]:
    def share(label: str) -> str:
        return f"{sums[f'reproduced {label}'] / sums[f'refused {label}']:.0%}" if sums[f"refused {label}"] else "–"

    counts = [sums[key] for key in ("versions", "drawn", "literals", "false alarms")]
    return [name, *counts, share("any attribute"), share("attributes with rules")]


def print_audit(lines: list[str]) -> None:
    providers: dict[str, Counter[str]] = defaultdict(Counter)
    sums: Counter[str] = Counter()
    for line in lines:
        if release := RELEASE.fullmatch(line):
            sums = providers[release[1]]
            sums["versions"] += 1
        elif tally := TALLY.fullmatch(line):
            label = tally[1]
            sums["literals" if "literals" in label else "drawn"] += int(tally[2])
            sums["false alarms"] += int(tally[3])
            sums[f"reproduced {label}"] += int(tally[4])
            sums[f"refused {label}"] += int(tally[5])
    rows = [audit_row(name, providers[name]) for name in sorted(providers)]
    total = [audit_row("**All**", sum(providers.values(), Counter()))] if rows else []
    shares = ["Refusals reproduced: any attribute", "attributes with rules"]
    print_table(["Provider", "Versions", "Drawn", "Literals", "False alarms", *shares], rows + total)


def print_learned(lines: list[str]) -> None:
    # Versions come in ascending order, so the newest stays.
    newest = {Path(path).stem: json.loads(counts) for path, _, counts in (line.split(" ", 2) for line in lines)}
    rows = [[name, *(newest[name].get(kind, 0) for kind in KINDS)] for name in sorted(newest)]
    print_table(["Provider", *KINDS], rows)


def print_cloud() -> None:
    rows: list[list[str | int]] = []
    for folder, name in CLOUDS.items():
        text = "".join(path.read_text() for path in (PROVIDERS / "cloud" / folder).glob("*.hcl"))
        patterns = ['^rule "', '^  certainty *= "reported"']
        rows.append([name, *(len(re.findall(pattern, text, flags=re.MULTILINE)) for pattern in patterns)])
    print_table(["Cloud", "Rules", "Of which `reported`"], rows)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["audit"]:
            print_audit(sys.stdin.read().splitlines())
        case ["learned"]:
            print_learned(sys.stdin.read().splitlines())
        case ["cloud"]:
            print_cloud()
        case _:
            sys.exit(__doc__)
