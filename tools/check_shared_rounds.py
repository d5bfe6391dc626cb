"""Check `winter-palace replay` against the reference rounds, which are kept outside the repository.

python tools/check_shared_rounds.py FOLDER
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any


def replay(lines: list[str]) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "winter_palace", "replay", "-", "--json"]
    return subprocess.run(command, input="\n".join(lines), capture_output=True, encoding="utf-8")


def expected(line: str) -> dict[str, Any]:
    reference = json.loads(line)
    return reference.get("expect") or {field: reference[field] for field in ("winners", "hands")}


def mismatches(lines: list[str]) -> list[str]:
    legal = [line for line in lines if "illegal_move" not in expected(line)]
    replayed = replay(legal)
    if replayed.returncode:
        return [replayed.stderr]
    results = map(json.loads, replayed.stdout.splitlines())
    wrong = [line for line, result in zip(legal, results, strict=True) if result | expected(line) != result]
    for line in lines:
        if number := expected(line).get("illegal_move"):
            refused = replay([line])
            if refused.returncode != 2 or f"line 1: move {number}," not in refused.stderr:
                wrong.append(line)
    return wrong


def main(folder: Path) -> int:
    failures = 0
    for path in folder / "scenarios.jsonl", folder / "original-rounds.jsonl":
        if not path.exists():
            print(f"{path} is not there, so it was NOT checked")
            continue
        lines = path.read_text(encoding="utf-8").splitlines()
        wrong = mismatches(lines)
        print(*wrong, f"{path}: {len(lines)} rounds, {len(wrong)} wrong", sep="\n")
        failures += len(wrong)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
