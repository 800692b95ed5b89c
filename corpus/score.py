"""Scores the advisor from a folder that holds each test's label and final report, and the Node run's report."""

import json
import sys
from pathlib import Path

CORPUS = Path(__file__).parent
MARKS = ("# mistake", "// mistake")
FEWEST_CARELESS = 60
LEAST_PERCENT_CAUGHT = 90
# A kind is caught by the rule of its own name, and by these.
OTHER_RULES = {"read-modify-write": ["lost-update"]}
# These judge only a whole run, so no test's report has them.
WHOLE_RUN_RULES = {"over-projection"}


class Program:
    def __init__(self, file, run_findings):
        result = json.loads(file.read_text(encoding="utf-8"))
        self.folder = result["folder"]
        self.kind = result["kind"]
        self.is_careless = result["careless"]
        self.title = f"{self.kind}: {self.folder} {result['name']}"
        self.findings = result["report"]["findings"]
        self.patterns = result["report"]["patterns"]
        if self.kind in WHOLE_RUN_RULES:
            tables = {pattern["table"] for pattern in self.patterns}
            self.findings += [each for each in run_findings if each["rule"] == self.kind and each["table"] in tables]
        self.alarms = [finding for finding in self.findings if finding["severity"] in ("error", "warning")]

    def is_caught(self):
        rules = [self.kind, *OTHER_RULES.get(self.kind, [])]
        return any(alarm["rule"] in rules and self._is_marked(alarm) for alarm in self.alarms)

    def is_mislabelled(self):
        """A careless program must call from a marked line, and a careful one must not."""
        if self.kind == "describe-per-request":
            return False  # Access patterns hold only calls on items.
        calls_from_mark = any(self._is_marked(pattern) for pattern in self.patterns)
        return calls_from_mark != self.is_careless

    def __str__(self):
        return f"{self.title}, with {'; '.join(map(describe, self.findings)) or 'no findings'}"

    def _is_marked(self, entry):
        # A test runs one program, so any marked line that it reaches is that program's.
        return any(line_at(CORPUS / self.folder / file, line).endswith(MARKS) for file, line in places(entry))


def places(entry):
    return [(source["file"], source["line"]) for source in entry["sources"] if source["file"] and source["line"]]


def line_at(file, number):
    return file.read_text(encoding="utf-8").splitlines()[number - 1] if file.is_file() else ""


def describe(finding):
    lines = ", ".join(f"{file}:{line}" for file, line in places(finding))
    return f"{finding['severity']} {finding['rule']} at {lines or 'no line'}"


def main(folder, run_report):
    run_findings = json.loads(Path(run_report).read_text(encoding="utf-8"))["findings"]
    programs = [Program(file, run_findings) for file in Path(folder).glob("*.json")]
    programs.sort(key=lambda program: program.title)
    careless = [program for program in programs if program.is_careless]
    missed = [program for program in careless if not program.is_caught()]
    flagged = [program for program in programs if not program.is_careless and program.alarms]
    mislabelled = [program for program in programs if program.is_mislabelled()]
    for verdict, group in [("Missed", missed), ("False alarm", flagged), ("Mislabelled", mislabelled)]:
        for program in group:
            print(verdict, program)
    caught = len(careless) - len(missed)
    print(f"Caught {caught} of {len(careless)} careless programs ({100 * caught // max(len(careless), 1)}%).")
    print(f"Flagged {len(flagged)} of {len(programs) - len(careless)} careful programs.")
    is_enough = len(careless) >= FEWEST_CARELESS and 100 * caught >= LEAST_PERCENT_CAUGHT * len(careless)
    return 0 if is_enough and not flagged and not mislabelled else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
