"""The journal described in journal.cjs, for Python's runners. gov copies this into a folder of the run."""

import json
import os
import time

MAX_MESSAGE_LENGTH = 2000
FOLDER = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
JOURNALS = os.path.join(FOLDER, "journals")
LINEAGE = os.environ.get("GOV_LINEAGE", "").split()
TOKEN = "%d-%d" % (os.getpid(), time.time() * 1e6)


def is_wanted():
    """False in a process that a runner's tests started, and for a runner that the first one's tests drive."""
    if "CARGO_MANIFEST_DIR" in os.environ:
        return False
    return not any(os.path.exists(os.path.join(JOURNALS, name)) for name in LINEAGE + [TOKEN])


def join_lineage():
    os.environ["GOV_LINEAGE"] = " ".join(LINEAGE + [TOKEN])


def open_journal(runner):
    if not is_wanted():
        return None
    try:
        leave_environment()
        return Journal(runner)
    except OSError:
        return None


def leave_environment():
    """Gives tests, and whatever they start, the environment that they would have had without gov."""
    with open(os.path.join(FOLDER, "additions.json"), encoding="utf-8") as file:
        additions = json.load(file)
    for name, prefix in additions:
        value = os.environ.get(name, "")
        if value == prefix[:-1]:
            del os.environ[name]
        elif prefix in value:
            os.environ[name] = value.replace(prefix, "")
        elif value.endswith(prefix[-1] + prefix[:-1]):
            os.environ[name] = value[: -len(prefix)]
    for name in ("GOV_JOURNALS", "GOV_LINEAGE", "GOV_BUN_DEPTH"):
        os.environ.pop(name, None)


def may_leave_out():
    try:
        with open(os.path.join(FOLDER, "leave-out"), encoding="utf-8") as file:
            return set(file.read().split("\n"))
    except OSError:
        return set()


def has_no_thresholds():
    return os.path.exists(os.path.join(FOLDER, "no-thresholds"))


def note_left_out(path):
    with open(os.path.join(JOURNALS, "left-out"), "a", encoding="utf-8") as file:
        file.write(path + "\n")


class Journal:
    def __init__(self, runner):
        # Tests may patch these modules while they run.
        self.encode = json.JSONEncoder().encode
        self.append = os.write
        self.descriptor = os.open(os.path.join(JOURNALS, TOKEN), os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        self.write({"runner": runner, "cwd": os.getcwd()})

    def write(self, entry):
        try:
            self.append(self.descriptor, (self.encode(entry) + "\n").encode())
        except (OSError, ValueError):
            pass


def unittest_assertions():
    from unittest import TestCase

    asserts = [name for name in vars(TestCase) if name.startswith("assert")]
    return "unittest.TestCase", TestCase, asserts + ["fail", "run"]


def functions_of(owners):
    """Each function by its name. It comes with its code, which can be swapped too."""
    found = {prefix + "." + name: vars(owner).get(name) for prefix, owner, names in owners for name in names}
    return {name: (function, getattr(function, "__code__", None)) for name, function in found.items()}
