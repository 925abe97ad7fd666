"""A pytest plugin that keeps the journal described in journal.cjs."""

import os
import sys

import gov_run
from gov_run import MAX_MESSAGE_LENGTH

NO_TESTS_COLLECTED = 5


def join_origin():
    """Where a script has set PYTHONPATH afresh, gov_origin.py did not start with the interpreter."""
    folder = os.environ.pop("GOV_ORIGIN", None)
    if folder and not hasattr(sys, "gov_origin") and os.path.isdir(folder):
        sys.path.append(folder)
        __import__("gov_origin").start()
        sys.path.remove(folder)


def pytest_load_initial_conftests(early_config, args):
    join_origin()
    # This asks for the report that stands in where the plugin cannot load.
    stand_in = "--junitxml=" + os.path.join(gov_run.FOLDER, "pytest.xml")
    if stand_in in args:
        args.remove(stand_in)
    options = early_config.known_args_namespace
    if any(getattr(options, name, None) for name in ("help", "version", "collectonly", "markers", "showfixtures")):
        return
    journal = gov_run.open_journal("pytest")
    if journal:
        early_config.pluginmanager.register(Listener(journal, early_config))
        early_config.pluginmanager.register(Selector())


class Selector:
    """Collects nothing from the files that may be left out, as selection.cjs describes, and so never imports them."""

    def __init__(self):
        self.paths = gov_run.may_leave_out()
        self.has_left_out = False

    def pytest_make_collect_report(self, collector):
        import pytest
        from _pytest.reports import CollectReport

        if not self.paths or not isinstance(collector, pytest.Module):
            return None
        path = str(getattr(collector, "path", None) or collector.fspath)
        if path not in self.paths:
            return None
        gov_run.note_left_out(path)
        self.has_left_out = True
        return CollectReport(collector.nodeid, "passed", None, [])

    def pytest_collection_finish(self, session):
        """Lifts pytest-cov's threshold, as thresholds.cjs describes."""
        options = getattr(session.config.pluginmanager.get_plugin("_cov"), "options", None)
        if getattr(options, "cov_fail_under", None) and (self.has_left_out or gov_run.has_no_thresholds()):
            gov_run.note_left_out("")
            options.cov_fail_under = 0

    def pytest_sessionfinish(self, session):
        if self.has_left_out and session.exitstatus == NO_TESTS_COLLECTED:
            session.exitstatus = 0


def judging_functions():
    """The functions that decide whether a test passes."""
    import pytest
    from _pytest import outcomes, python, reports, runner

    return gov_run.functions_of([
        ("pytest", pytest, ["approx", "fail", "raises", "warns"]),
        ("pytest.Function", python.Function, ["runtest"]),
        ("_pytest.python", python, ["pytest_pyfunc_call"]),
        ("pytest.TestReport", reports.TestReport, ["__init__", "from_item_and_call"]),
        ("pytest.CallInfo", runner.CallInfo, ["__init__", "from_call"]),
        ("_pytest.runner", runner, ["call_and_report", "pytest_runtest_call", "runtestprotocol"]),
        ("_pytest.outcomes", outcomes, ["fail"]),
        gov_run.unittest_assertions(),
    ])


class Listener:
    def __init__(self, journal, config):
        self.write = journal.write
        self.config = config
        self.running = {}
        self.retried = set()
        self.finished = 0
        self.originals = judging_functions()

    def describe(self, report):
        file, *titles = report.nodeid.split("::")
        root = getattr(self.config, "rootpath", None) or self.config.rootdir
        line = (getattr(report, "location", None) or (None, None))[1]
        test = {"file": os.path.join(str(root), file), "titles": titles, "status": "passed"}
        if isinstance(line, int):
            test["line"] = line + 1
        return test

    def pytest_collectreport(self, report):
        if not report.passed:
            self.write({"test": with_outcome(self.describe(report), report)})

    def pytest_runtest_logreport(self, report):
        if report.outcome == "rerun":
            self.retried.add(report.nodeid)
            return
        test = with_outcome(self.running.setdefault(report.nodeid, self.describe(report)), report)
        if report.when == "teardown":
            test["flaky"] = test["status"] == "passed" and report.nodeid in self.retried
            self.write({"test": self.running.pop(report.nodeid)})
            self.finished += 1

    def pytest_sessionfinish(self, session):
        for test in self.running.values():
            if test["status"] == "failed":
                self.write({"test": test})
        # pytest.exit() ends a session in good order, with any status that it likes.
        if session.testsfailed or self.finished >= session.testscollected:
            now = judging_functions()
            patched = [name for name, original in self.originals.items() if now.get(name) != original]
            self.write({"end": True, "patched": patched})


def with_outcome(test, report):
    is_subtest = hasattr(report, "context")
    if report.failed and test["status"] != "failed":
        crash = getattr(report.longrepr, "reprcrash", None)
        message = crash.message[:MAX_MESSAGE_LENGTH] if crash else str(report.longrepr)[-MAX_MESSAGE_LENGTH:]
        test.update(status="failed", message=message)
    elif (report.skipped or hasattr(report, "wasxfail")) and test["status"] == "passed" and not is_subtest:
        test["status"] = "skipped"
    return test
