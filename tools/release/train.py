#!/usr/bin/env python3
"""Runs an instrumented terravet on everyday work, for profile-guided optimisation.

All the work comes from this repository. The benchmarks' repositories are left out, so their ratios are not tuned to.
"""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TESTDATA = ROOT / "testdata"
# The samples are small, so they are repeated until each kind of work weighs about the same.
MODULE_COPIES = 150
TEMPLATE_COPIES = 10
SHORT_RUNS = 30
PLAN_CHANGES = 5000


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def files_of(example: str) -> dict[str, str]:
    """A line `-- NAME --` starts another file."""
    first, *rest = re.split(r"^-- (\S+) --\n", example, flags=re.MULTILINE)
    return {"main.tf": first, **dict(zip(rest[::2], rest[1::2], strict=True))}


def lay_out_modules(folder: Path) -> None:
    for sample in (TESTDATA / "terraform").glob("*.txt"):
        for number, example in enumerate(re.split(r"^## .*\n", sample.read_text(), flags=re.MULTILINE)[1:]):
            write(folder / f"{sample.stem}-{number}", files_of(example))
    for number in range(MODULE_COPIES):
        shutil.copytree(TESTDATA / "web-app", folder / f"web-app-{number}")


def lay_out_templates(folder: Path) -> None:
    verdicts = (TESTDATA / "cloudformation/verdicts.jsonl").read_text()
    cases = [json.loads(line)["files"] for line in verdicts.splitlines()]
    for sample in (TESTDATA / "cloudformation/marked").glob("*.txt"):
        cases.append({name: text for name, text in files_of(sample.read_text()).items() if name.endswith(".yaml")})
    for number, files in enumerate(cases * TEMPLATE_COPIES):
        write(folder / str(number), files)


def write_plan(path: Path) -> None:
    generator = ["awk", "-v", f"changes={PLAN_CHANGES}", "-v", "planted=/dev/null", "-f", "tools/bench/gate-plan.awk"]
    path.write_bytes(subprocess.run(generator, cwd=ROOT, check=True, capture_output=True).stdout)


def run(terravet: Path, folder: Path, *arguments: str | Path) -> None:
    """Findings are expected, but a run that could not be done would train nothing."""
    done = subprocess.run([terravet, *arguments], cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"terravet {' '.join(map(str, arguments))} exited with {done.returncode}: {done.stderr}")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: train.py TERRAVET")
    terravet = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        lay_out_modules(work / "modules")
        lay_out_templates(work / "templates")
        write_plan(work / "plan.json")
        run(terravet, work / "modules", "check")
        run(terravet, work / "modules", "validate", "-r", "--format", "json")
        run(terravet, work / "modules", "fmt", "-r", "--check")
        run(terravet, work / "templates", "check")
        run(terravet, work, "rules", "test", ROOT / "providers/cloud")
        run(terravet, work, "gate", "--policy", ROOT / "tools/bench/gate-rules.hcl", "plan.json")
        for _ in range(SHORT_RUNS):
            run(terravet, work / "modules/web-app-0", "validate")
            run(terravet, work / "modules/web-app-0", "check")


if __name__ == "__main__":
    main()
