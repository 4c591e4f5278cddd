"""Adds up JUnit reports into the closing line of tests/run."""

import sys
from xml.etree import ElementTree

suites = [suite for path in sys.argv[1:] for suite in ElementTree.parse(path).iter("testsuite")]
total, failures, errors, skipped = (
    sum(int(suite.get(name)) for suite in suites) for name in ("tests", "failures", "errors", "skipped")
)
if skipped:
    print(f"{skipped} skipped, for the reasons above")
print(f"{total - failures - errors - skipped} passed, {failures + errors} failed")
