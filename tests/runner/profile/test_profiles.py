"""The Phoronix Test Suite's profile format: installing, hooks, options, suites, `check` and its verbs."""

import json
import os

import pytest

from support.runner import definition, installer, is_running, json_rows, menu, only_value, profile, suite, values

SCORE = 'echo "score: 1" > $LOG_FILE'
SHOW_ARGUMENTS = 'printf "<%s>" "$@" >> ~/calls; echo >> ~/calls; echo score: 1'


def installed(benchrun, body=SCORE, then="", **members):
    return profile(benchrun, "pts/t-1.0.0", install=installer("t", body, then), **members)


def calls(benchrun):
    return (benchrun.folder / "calls").read_text().splitlines()


def descriptions(benchrun, *words, **options):
    return [job["description"] for job in benchrun.json("run", *words, "--dry-run", **options)["jobs"]]


def test_a_profile_is_installed_once_and_again_when_it_changes(benchrun):
    count = "echo installed >> ${DEBUG_REAL_HOME}calls"
    installed(benchrun, 'echo "score: 9"; echo "score: $NUM_CPU_CORES" > $LOG_FILE; [ $HOME = $PWD/ ]', count)
    result = benchrun.json("run", "pts/t")
    assert (result["metrics"][0]["test"], result["metrics"][0]["version"]) == ("pts/t", "1.0.0")
    assert only_value(result)["value"] == len(os.sched_getaffinity(0))
    assert "installed already" in benchrun("install", "t").stderr
    installed(benchrun, "echo score: 9", count)
    assert "log is empty" in only_value(benchrun.json("run", "pts/t-1.0.0", code=1))["reason"]
    benchrun("install", "pts/t", "--force")
    assert len(calls(benchrun)) == 3


@pytest.mark.parametrize("failure", ["echo 2 > ~/install-exit-status", "exit 2"])
def test_a_failed_install_keeps_its_log_and_can_be_repeated(benchrun, failure):
    installed(benchrun, then=f"[ -e ${{DEBUG_REAL_HOME}}mended ] || {{ echo no compiler; {failure}; }}")
    assert "install.log" in benchrun("install", "pts/t", code=1).stderr
    assert "no compiler" in (benchrun.home / "installed/pts/t-1.0.0/install.log").read_text()
    assert "did not install" in only_value(benchrun.json("run", "pts/t", code=1))["reason"]
    benchrun.write("mended", "")
    benchrun("run", "pts/t")


def test_missing_dependencies_are_named(benchrun):
    about = {"SystemDependencies": "sh, absent-tool, absent/header.h, gone OR sh", "InstallHint": "Try apt."}
    installed(benchrun, about=about | {"ExternalDependencies": "steam"})
    assert "absent-tool, absent/header.h. Try apt." in benchrun("install", "pts/t", code=1).stderr
    profile(benchrun, "other", "echo score: 1")
    assert values(benchrun.json("run", "pts/t", "other"), "test")["pts/t"]["status"] == "unsupported"


@pytest.mark.parametrize(
    ("about", "reason"),
    [
        ({"SupportedPlatforms": "Windows, BSD"}, "only on Windows"),
        ({"SupportedArchitectures": "vax"}, "only on vax"),
        ({"TestType": "Graphics"}, "needs a display"),
        ({"EnvironmentSize": 10**12}, "MB are free"),
        ({"RequiresCoreVersionMin": 99999}, "newer"),
    ],
)
def test_gates_make_a_test_unsupported_before_it_installs(benchrun, about, reason):
    benchrun.env = {name: value for name, value in benchrun.env.items() if "DISPLAY" not in name}
    installed(benchrun, about=about)
    value = only_value(benchrun.json("run", "pts/t", code=1))
    assert value["status"] == "unsupported" and reason in value["reason"]
    assert not (benchrun.home / "installed").exists()


def test_hooks_run_in_order_and_a_server_lives_until_the_last(benchrun):
    note = "echo {} $@ >> ${{DEBUG_REAL_HOME}}calls".format
    server = "sh -c 'while echo serving; do sleep 0.01; done' & echo $! > ~/server"
    hooks = {"pre": f"{note('pre')}; {server}", "interim": note("interim") + "; false", "post_linux": note("post")}
    folder = installed(
        benchrun,
        f"{note('trial')}; kill -0 $(cat ~/server) && {SCORE}",
        post="exit 1",
        settings={"Default": {"Arguments": "-x"}},
        **hooks,
    )
    (folder / "post-linux.sh").rename(folder / "post_linux.sh")
    benchrun("run", "pts/t")
    assert calls(benchrun) == ["pre -x", "trial -x", "interim -x", "trial -x", "post -x"]
    assert not is_running((benchrun.home / "installed/pts/t-1.0.0/server").read_text().strip())


@pytest.mark.parametrize(
    ("members", "status", "reason"),
    [
        ({"body": f"{SCORE}; echo 5 > ~/test-exit-status"}, "failed", "exit status 5"),
        ({"pre": "echo 1 > ~/pre-test-exit-status"}, "failed", "pre.sh reported status 1"),
        ({"post": "echo 1 > ~/post-test-exit-status"}, "failed", "post.sh reported status 1"),
        ({"support_check": "echo needs AVX9 > $TEST_CUSTOM_ERROR"}, "unsupported", "needs AVX9"),
        ({"settings": {"Default": {"MinimumLength": 1000}}}, "failed", "at least 500 s"),
    ],
)
def test_scripts_can_reject_a_test(benchrun, members, status, reason):
    installed(benchrun, **members)
    value = only_value(benchrun.json("run", "pts/t", code=1))
    assert value["status"] == status and reason in value["reason"]


def test_post_sh_rejects_the_rows_that_the_last_trial_was_not_for(benchrun):
    body = """echo '{"key":"steady","value":1}'; echo "{\\"key\\":\\"noisy\\",\\"value\\":$BENCHRUN_TRIAL}" """
    profile(benchrun, "t", body, json_rows("steady", "noisy"), post="exit 1")
    got = values(benchrun.json("run", "t", code=1), "key")
    assert [got[key].get("reason") for key in ("steady", "noisy")] == ["post.sh exited with status 1"] * 2


def test_post_sh_rejects_a_test_whose_last_trial_is_ignored(benchrun):
    profile(benchrun, "t", "echo score: 1", info={"IgnoreRuns": 2}, post="exit 1")
    assert only_value(benchrun.json("run", "t", "--trials", 2, code=1))["status"] == "failed"


def test_notes_reword_the_row_in_every_run(benchrun):
    body = f"{SCORE}; echo frames > ~/pts-results-scale; echo Custom > ~/pts-test-description; echo N > ~/pts-footnote"
    installed(benchrun, body, "echo 4.2 > ~/pts-test-version", info={"AppVersion": "1"})
    benchrun("run", "pts/t")
    benchrun("run", "pts/t")
    (row,) = benchrun.json("show", "t")["metrics"]
    assert (row["app_version"], row["unit"], row["description"]) == ("4.2", "frames", "Custom")
    assert row["values"]["b"]["details"]["footnote"] == "N"


def test_extends_gives_fields_results_files_and_hooks(benchrun):
    note = "echo {} >> ${{DEBUG_REAL_HOME}}calls".format
    profile(
        benchrun,
        "pts/base-1.0.0",
        install="echo score: 8 > data",
        pre=note("base"),
        info={"ResultScale": "fps", "TimesToRun": 1},
        settings={"Option": menu("size", "1", "2")},
    )
    installed(
        benchrun,
        "cat $TEST_EXTENDS/data $TEST_BASE/data > $LOG_FILE",
        results=None,
        pre=note("own"),
        info={"ResultScale": None, "TimesToRun": ""},
        about={"Extends": "pts/base"},
    )
    result = benchrun.json("run", "pts/t")
    assert (result["metrics"][0]["unit"], only_value(result)["samples"], calls(benchrun)) == (
        "fps",
        [8],
        ["own", "base"],
    )


def test_warm_ups_are_left_out_and_the_quantifier_applies(benchrun):
    info = {"IgnoreRuns": 1, "ResultQuantifier": "MIN"}
    profile(benchrun, "t", 'echo "score: 10$BENCHRUN_TRIAL"', info=info)
    value = only_value(benchrun.json("run", "t"))
    assert (value["samples"], value["value"]) == ([102, 103], 102)
    assert only_value(benchrun.json("run", "t", "--trials", 1))["samples"] == [102]


def test_monitors_give_the_result(benchrun):
    profile(benchrun, "timed", "sleep 0.05", {"SystemMonitor": {"Sensor": "sys.time"}}, info={"ResultScale": "Seconds"})
    assert only_value(benchrun.json("run", "timed", "--trials", 1))["value"] >= 0.05
    benchrun.write("sys/class/power_supply/BAT0/status", "Discharging\n")
    benchrun.write("sys/class/power_supply/BAT0/power_now", "12500000\n")
    profile(benchrun, "power", "true", {"SystemMonitor": {"Sensor": "sys.power", "Report": "ALL"}})
    result = benchrun.json("run", "power", env={"BENCHRUN_SYSFS": str(benchrun.folder / "sys")})
    assert (set(only_value(result)["series"]), result["metrics"][0]["unit"]) == ({12.5}, "Watts")
    assert only_value(result)["details"]["interval_s"] > 0


def test_a_failed_pass_fail_test_fails_the_run(benchrun):
    profile(benchrun, "t", "echo score: FAIL", info={"DisplayFormat": "PASS_FAIL"})
    assert only_value(benchrun.json("run", "t", code=1))["value"] is False


def test_combinations_may_share_one_log(benchrun):
    parsers = [{"OutputTemplate": f"{name}: #_RESULT_#", "MatchToTestArguments": name} for name in ("read", "copy")]
    installed(
        benchrun,
        "echo ran >> ${DEBUG_REAL_HOME}calls; printf 'read: 1\\ncopy: 2\\n' > $LOG_FILE",
        results={"ResultsParser": parsers},
        settings={"Default": {"AllowCacheShare": "TRUE"}, "Option": menu("kind", "read", "copy")},
    )
    got = values(benchrun.json("run", "pts/t"))
    assert (got["Kind: read"]["samples"], got["Kind: copy"]["samples"], len(calls(benchrun))) == ([1, 1], [2, 2], 2)


def test_a_shared_log_that_was_cut_flags_every_combination(benchrun):
    settings = {"Default": {"AllowCacheShare": "TRUE"}, "Option": menu("kind", "read", "copy")}
    profile(benchrun, "t", "(yes chatter | head -c 5000000; echo score: 1) > $LOG_FILE", settings=settings)
    got = values(benchrun.json("run", "t", "--trials", 1))
    assert [value["flags"] for value in got.values()] == [["output-cut"]] * 2


def test_a_row_is_described_by_the_facts_that_its_program_got(benchrun):
    settings = {"Option": menu("threads", ("$NUM_CPU_CORES", "$NUM_CPU_CORES"))}
    profile(benchrun, "t", 'echo "score: $1"', settings=settings)
    got = values(benchrun.json("run", "t", env={"NUM_CPU_CORES": "777"}))
    assert {description: value["value"] for description, value in got.items()} == {"Threads: 777": 777}


def test_arguments_are_shell_text_but_what_a_user_types_is_not(benchrun):
    options = [
        menu("size", ("Small (quick)", "1 $OS_TYPE"), ArgumentPrefix="-n "),
        menu("file", ArgumentPrefix="-f "),
        menu("label", ArgumentPrefix='-l "x', ArgumentPostfix='y"'),
    ]
    settings = {"Default": {"Arguments": "-a", "PostArguments": "-z #comment"}, "Option": options}
    profile(benchrun, "t", SHOW_ARGUMENTS, info={"TimesToRun": 1}, settings=settings)
    assert "--option file=VALUE" in benchrun("run", "t", code=2).stderr
    typed = "a,b 'c' \"d\" $OS_TYPE $(echo e); *"
    result = benchrun.json("run", "t", "--option", f"file={typed}", "--option", f"label={typed}")
    assert calls(benchrun) == [f"<-a><-n><1><Linux><-f><{typed}><-l><x{typed}y><-z>"]
    assert result["metrics"][0]["description"] == f"Size: Small - File: {typed} - Label: {typed}"


def test_suites_choose_options_in_three_ways(benchrun):
    options = [menu("a", "1", "2", "3", DefaultEntry=9), menu("b", "x", "y")]
    profile(benchrun, "t", SHOW_ARGUMENTS, settings={"Default": {"Arguments": "-q"}, "Option": options})
    suite(benchrun, "defaults", {"Test": "t", "Mode": "DEFAULTS"})
    suite(benchrun, "some", {"Test": "t", "Mode": "BATCH", "OptionSelect": "a = 1, a = 2, b = y"})
    suite(benchrun, "written", *({"Test": "t", "Arguments": f"-q {n}", "Description": "On $OS_TYPE"} for n in (7, 8)))
    assert descriptions(benchrun, "t") == [f"A: {a} - B: {b}" for a in "123" for b in "xy"]
    assert (
        descriptions(benchrun, "defaults")
        == descriptions(benchrun, "t", "--defaults")
        == ["A: 3 - B: x", "A: 3 - B: y"]
    )
    assert descriptions(benchrun, "some") == ["A: 1 - B: y", "A: 2 - B: y"]
    rows = benchrun.json("run", "written", "--trials", 1)["metrics"]
    assert ([row["description"] for row in rows], calls(benchrun)) == (["On Linux"] * 2, ["<-q><7>", "<-q><8>"])


def test_default_arguments_that_a_suite_repeats_go_only_as_whole_words(benchrun):
    profile(benchrun, "t", settings={"Default": {"Arguments": "-s 4"}})
    suite(benchrun, "s", *({"Test": "t", "Arguments": text} for text in ("-s 4 -x", "-s 40", "--max-s 4")))
    jobs = benchrun.json("run", "s", "--dry-run")["jobs"]
    assert [job["arguments"] for job in jobs] == ["-s 4 -x", "-s 4 -s 40", "-s 4 --max-s 4"]


def test_a_suite_that_selects_an_unknown_option_is_warned_of(benchrun):
    profile(benchrun, "t", settings={"Option": menu("size", "1", "2")})
    suite(benchrun, "s", {"Test": "t", "OptionSelect": "Size = 1, szie = 2"})
    (warning,) = benchrun("run", "s", "--dry-run").stderr.splitlines()
    assert "suite-definition.xml: line 4: t has no option for 'szie = 2'" in warning


def test_menus_are_made_for_the_machine(benchrun):
    benchrun.write("sys/class/drm/card0-DP-1/modes", "1024x768\n800x600\n")
    size = menu("auto-resolution", ("$VIDEO_WIDTH x $VIDEO_HEIGHT", "-w $VIDEO_WIDTH"), DisplayName="Size")
    installed(benchrun, settings={"Option": [size, menu("system", "Plain", "Windows 11")]})
    env = {"BENCHRUN_SYSFS": str(benchrun.folder / "sys")}
    jobs = benchrun.json("run", "pts/t", "--dry-run", env=env)["jobs"]
    assert [job["arguments"] for job in jobs if "unsupported" not in job] == ["-w 800 Plain", "-w 1024 Plain"]
    forced = benchrun.json("run", "pts/t", "--dry-run", "--option", "system=Windows 11", env=env)["jobs"]
    assert ["unsupported" in job for job in forced] == [False, False]


def test_the_newest_version_is_found_in_the_other_suites_folder(benchrun):
    for version in ("1.9.0", "1.10.0", "1.2.3"):
        profile(benchrun, f"pts/t-{version}")
    theirs = benchrun.folder / ".phoronix-test-suite"
    theirs.mkdir()
    (benchrun.folder / "profiles").rename(theirs / "test-profiles")
    found = [benchrun.json("info", name)["version"] for name in ("pts/t", "t", "pts/t-1.9.0", "pts/t-1.2.x")]
    assert found == ["1.10.0", "1.10.0", "1.9.0", "1.2.3"]
    assert "could not be fetched" in benchrun("info", "pts/t-3.0.0", code=1).stderr


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"info": {"TimesToRun": "many"}}, "test-definition.xml: line 5: <TimesToRun> takes a whole number"),
        ({"about": {"Extends": "t"}}, "extends itself"),
        ({"about": {"Extends": "../t"}}, "not the path"),
        ({"about": {"Extends": "absent"}}, "no test or suite 'absent'"),
        ({"about": {"RequiresDevice": "metal"}}, "not 'metal'"),
        ({"results": json_rows("a", "a")}, "results-definition.xml: line 5: the key 'a' is defined twice"),
        ({"results": json_rows({"Key": "a", "When": "size=1"})}, "the option 'size', which the profile lacks"),
    ],
)
def test_an_invalid_profile_is_named_with_its_line(benchrun, members, message):
    folder = profile(benchrun, "t", **members)
    assert message in benchrun("check", folder, code=1).stderr
    assert message in benchrun("run", folder, code=1).stderr


def test_a_suite_cannot_include_itself_or_multiply_without_bound(benchrun):
    suite(benchrun, "a", "b")
    suite(benchrun, "b", "a")
    assert "includes itself" in benchrun("check", "profiles", code=1).stderr
    profile(benchrun, "level0")
    for level in range(1, 30):
        suite(benchrun, f"level{level}", *[f"level{level - 1}"] * 10)
    assert descriptions(benchrun, "level29") == [""]


@pytest.mark.full
def test_too_many_combinations_are_refused(benchrun):
    profile(benchrun, "t", settings={"Option": [menu(f"o{n}", *"0123456789") for n in range(12)]})
    assert "option combinations" in benchrun("run", "t", code=1).stderr


def test_what_is_refused_or_mistyped_is_a_warning(benchrun):
    profile(benchrun, "image", "touch ~/calls", {"ImageParser": {"SourceImage": "x.png"}})
    profile(benchrun, "typo", info={"TimesToRum": 3})
    definition(benchrun, "typo/downloads.xml", {"Downloads": ""})
    checked = benchrun("check", "profiles")
    assert "2 valid" in checked.stdout and "<ImageParser>" in checked.stderr and "mean 'TimesToRun'" in checked.stderr
    assert "<ImageParser>" in benchrun("run", "image", code=1).stderr
    assert not (benchrun.folder / "calls").exists()


@pytest.mark.parametrize(("element", "word"), [("Proportion", "HIGH"), ("ResultQuantifier", "min")])
def test_a_word_that_a_run_would_ignore_is_a_warning(benchrun, element, word):
    assert not benchrun("check", profile(benchrun, "good", SCORE, info={"ResultQuantifier": "MIN"})).stderr
    folder = profile(benchrun, "t", info={element: word})
    assert f"'{word}' means nothing in <{element}>" in benchrun("check", folder).stderr


def test_scripts_written_for_the_other_suite_work(benchrun):
    installed(benchrun, 'echo "score: $1" > $LOG_FILE', settings={"Option": menu("size", ("Small", 1), ("Big", 2))})
    env = {"FORCE_TIMES_TO_RUN": "4", "PRESET_OPTIONS": "t.size=Big;other.x=1"}
    benchrun("batch-install", "t")
    for verb in ("benchmark", "batch-run", "batch-benchmark"):
        benchrun(verb, "pts/t", env=env | {"TEST_RESULTS_NAME": verb, "TEST_RESULTS_IDENTIFIER": f"my {verb}"})
    benchrun("finish-run", "benchmark")
    (row,) = json.loads(benchrun("result-file-to-json", "benchmark").stdout)["results"].values()
    assert (row["description"], row["results"]["my benchmark"]["raw_values"]) == ("Size: Big", [2] * 4)
    assert descriptions(benchrun, "t", "--option", "size=small", env=env) == ["Size: Small"]
    benchrun("merge-results", "benchmark", "batch-run")
    assert "my batch-run" in benchrun("result-file-to-text", "merge-1").stdout
    benchrun("result-file-to-csv", "merge-1", env={"OUTPUT_DIR": "."})
    assert "Size: Big (points)" in (benchrun.folder / "merge-1.csv").read_text()
