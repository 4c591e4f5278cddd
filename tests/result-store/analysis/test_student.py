"""Student's t, and the intervals that rest on it, against SciPy."""

import ctypes
import math
import random
import subprocess

import pytest
from scipy import stats

from support import ROOT, metric, result

FREEDOMS = [1, 1.37, 2, 4, 7.9, 40, 1000, 1e5]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("student") / "statistics.so"
    flags = subprocess.check_output(["pkg-config", "--cflags", "glib-2.0", "jansson"], text=True).split()
    source = ROOT / "result-store" / "analysis" / "statistics.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-I", ROOT, *flags, source, "-lm", "-o", path], check=True)
    loaded = ctypes.CDLL(path)
    for function in (loaded.br_student_tail, loaded.br_student_critical):
        function.argtypes, function.restype = [ctypes.c_double] * 2, ctypes.c_double
    return loaded


@pytest.mark.unsanitized
@pytest.mark.parametrize("freedom", FREEDOMS)
def test_distribution(library, freedom):
    for t in [-3, 0, 1e-4, 0.5, 2, 5, 30]:
        assert library.br_student_tail(t, freedom) == pytest.approx(stats.t.sf(t, freedom), rel=1e-7, abs=0)
    for tail in [0.4, 0.025, 4e-4, 1e-7]:
        assert library.br_student_critical(tail, freedom) == pytest.approx(stats.t.isf(tail, freedom), rel=1e-6)


@pytest.mark.parametrize(("counts", "drift", "cap"), [((5, 5), 0.55, 40), ((3, 3), 0.55, 6), ((6, 9), 0, 50)])
def test_interval_of_a_row_is_welchs_with_drift(benchrun, counts, drift, cap):
    chance = random.Random(1)
    sides = [[100 * chance.lognormvariate(0, 0.01) for _ in range(count)] for count in counts]
    of_means = [stats.tvar([math.log(trial) for trial in side]) / len(side) for side in sides]
    variance = sum(of_means) + 2 * (drift / 100) ** 2
    freedom = variance**2 / sum(v**2 / (n - 1) for v, n in zip(of_means, counts, strict=True))
    source = benchrun.write("in.json", result(metric("m", {"a": sides[0], "b": sides[1]})))
    found = benchrun.json("compare", source, "--drift", drift)["metrics"][0]["against"]["b"]
    margin = stats.t.isf(0.025, min(freedom, cap)) * math.sqrt(variance)
    assert math.log(found["high"] / found["ratio"]) == pytest.approx(margin, rel=2e-5)
