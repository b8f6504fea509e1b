"""Plays an editor for tools/bench/editor. It saves nothing, so the repositories stay as they are."""

from __future__ import annotations

import json
import math
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# Its last reference is misspelt. A run counts only if the server finds that.
RESOURCE = """
resource "aws_subnet" "typed" {
  count = local.create_vpc ? 1 : 0

  vpc_id            = aws_vpc.this[0].id
  cidr_block        = cidrsubnet(var.cidr, 8, 200)
  availability_zone = element(var.azs, count.index)

  private_dns_hostname_type_on_launch = "ip-name"

  tags = merge(var.tags, { Name = "${var.name}-typed" }, var.tagz)
}
"""
# 200 characters, typed into each of 50 files.
OUTPUT = """
output "typed_by_the_benchmark" {
  description = "Typed key by key, with a mistake at the end"
  value = {
    names = [for name in ["a", "b", "c"] : upper(name)]
    wrong = var.not_declared
  }
}
"""
OPEN_FILES = 50
# In seconds. The server starts on the callers of a module after 0.1, so these keys come while it is busy with them.
PAUSE = (0.1, 0.14)
SHARE_OF_PAUSES = 0.25
PAUSE_BETWEEN_FILES = 0.5


class Editor:
    """One session with the server."""

    def __init__(self, terravet: str, root: Path) -> None:
        self.server = subprocess.Popen([terravet, "server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=root)
        # The text before the cursor and after it. The cursor starts at the end of a file.
        self.texts: dict[Path, tuple[str, str]] = {}
        self.count = 0
        completion = {"completionItem": {"snippetSupport": True}}
        capabilities = {"textDocument": {"completion": completion}}
        self.request("initialize", {"rootUri": root.as_uri(), "capabilities": capabilities})
        self.send({"method": "initialized", "params": {}})

    def send(self, message: Json) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Json:
        assert self.server.stdout
        length = int(self.server.stdout.readline().split(b":")[1])
        self.server.stdout.readline()
        message: Json = json.loads(self.server.stdout.read(length))
        if "error" in message or message.get("method") == "window/logMessage":
            sys.exit(f"the server failed: {message}")
        return message

    def ask(self, method: str, params: Json) -> int:
        """Sends a request, and gives its id."""
        self.count += 1
        self.send({"id": self.count, "method": method, "params": params})
        return self.count

    def request(self, method: str, params: Json) -> None:
        asked = self.ask(method, params)
        while self.receive().get("id") != asked:
            pass

    def findings(self, file: Path, version: int) -> list[Json]:
        while not holds_findings(message := self.receive(), file, version):
            pass
        return list(message["params"]["diagnostics"])

    def open(self, file: Path) -> None:
        text = file.read_text(encoding="utf-8")
        self.texts[file] = (text, "")
        document = {"uri": file.as_uri(), "languageId": "terraform", "version": 0, "text": text}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        self.findings(file, 0)

    def cursor_in(self, file: Path) -> Json:
        return {"textDocument": {"uri": file.as_uri()}, "position": end_of(self.texts[file][0])}

    def type_key(self, file: Path, key: str, closers: str) -> int:
        """Types a key at the cursor, puts `closers` in place of what follows it, and gives the new version."""
        self.count += 1
        before, after = self.texts[file]
        self.texts[file] = (before + key, closers)
        document = {"uri": file.as_uri(), "version": self.count}
        changes = [{"range": {"start": end_of(before), "end": end_of(before + after)}, "text": key + closers}]
        self.send({"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": changes}})
        return self.count

    def close(self) -> float:
        """Ends the session, and gives the server's peak resident memory in MiB."""
        status = Path(f"/proc/{self.server.pid}/status").read_text(encoding="utf-8")
        self.request("shutdown", {})
        self.send({"method": "exit"})
        self.server.communicate()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


def end_of(text: str) -> Json:
    return {"line": text.count("\n"), "character": len(text.rpartition("\n")[2].encode("utf-16-le")) // 2}


def holds_findings(message: Json, file: Path, version: int) -> bool:
    params = message.get("params", {})
    return (params.get("uri"), params.get("version")) == (file.as_uri(), version)


def demand_mistake(findings: list[Json], name: str) -> None:
    if not any(found["code"] == "undeclared-reference" and name in found["message"] for found in findings):
        sys.exit(f"the server missed the mistake in {name}: {findings}")


def milliseconds_since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


def closers_of(typed: str) -> str:
    """What an editor that closes brackets and quotes has put after the cursor."""
    pairs, closers = {"{": "}", "[": "]", "(": ")", '"': '"'}, ""
    for key in typed:
        if closers.startswith(key):
            closers = closers[1:]
        elif key in pairs:
            closers = pairs[key] + closers
    return closers


def time_typing(terravet: str, repository: Path, closes_brackets: bool) -> dict[str, list[float]]:
    """For each key, the milliseconds from the edit to its findings and to its completions. Each key asks for both."""
    editor, file = Editor(terravet, repository), repository / "main.tf"
    editor.open(file)
    times: dict[str, list[float]] = {"findings": [], "completion": []}
    dice, offered, findings = random.Random(1), 0, []
    for count, key in enumerate(RESOURCE, 1):
        time.sleep(dice.uniform(*PAUSE) if dice.random() < SHARE_OF_PAUSES else 0)
        start = time.perf_counter()
        version = editor.type_key(file, key, closers_of(RESOURCE[:count]) if closes_brackets else "")
        asked = editor.ask("textDocument/completion", editor.cursor_in(file))
        while any(len(measured) < count for measured in times.values()):
            message = editor.receive()
            if message.get("id") == asked:
                offered += len(message["result"]["items"])
                times["completion"].append(milliseconds_since(start))
            elif holds_findings(message, file, version) and len(times["findings"]) < count:
                findings = message["params"]["diagnostics"]
                times["findings"].append(milliseconds_since(start))
    demand_mistake(findings, "tagz")
    if offered == 0:
        sys.exit("the server offered no completion")
    editor.close()
    return times


def time_tofu(module: str) -> float:
    start = time.perf_counter()
    subprocess.run(["tofu", "validate"], cwd=module, check=True, stdout=subprocess.DEVNULL)
    return milliseconds_since(start)


def report_typing(terravet: str, repository: Path, module: str) -> None:
    tofu = statistics.median(time_tofu(module) for _ in range(3))
    # With brackets left open the file seldom parses, and so most keys cost less. The slower way of typing counts.
    ways = [time_typing(terravet, repository, closes_brackets) for closes_brackets in (True, False)]
    for name in ways[0]:
        p95 = max(sorted(times[name])[math.ceil(len(times[name]) * 0.95) - 1] for times in ways)
        work = f"From a key in {repository.name} to its {name}, 95th percentile"
        print(f"| {work} | {p95:.1f} ms | `tofu validate`: {tofu:.0f} ms | {tofu / p95:.0f} times as fast |")


def report_memory(terravet: str, repository: Path) -> None:
    """Every edit waits for its findings, so that none is merged with the next."""
    editor = Editor(terravet, repository)
    # A file that a .tofu file hides is not checked, so an edit of it would cost too little.
    checked = [file for file in repository.rglob("*.tf") if not file.with_suffix(".tofu").exists()]
    files = random.Random(1).sample(sorted(checked), OPEN_FILES)
    for file in files:
        editor.open(file)
    edits = 0
    for file in files:
        findings = []
        for count, key in enumerate(OUTPUT, 1):
            findings = editor.findings(file, editor.type_key(file, key, closers_of(OUTPUT[:count])))
            edits += 1
        demand_mistake(findings, "not_declared")
        time.sleep(PAUSE_BETWEEN_FILES)
    print(f"| {edits} edits in {OPEN_FILES} open files of {repository.name} | {editor.close():.0f} MiB | | |")


if __name__ == "__main__":
    part, binary, folder = sys.argv[1:4]
    if part == "typing":
        report_typing(binary, Path(folder), sys.argv[4])
    else:
        report_memory(binary, Path(folder))
