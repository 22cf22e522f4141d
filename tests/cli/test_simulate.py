import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep

import pytest

from sns_site.cli import main
from sns_site.rules.wording.refusals import Reason, Refused
from tests.support.server import SCENARIOS, SNS, environment, sns

FIGHT = str(SCENARIOS / "mixed-basics.json")


def test_a_seed_repeats_across_processes_without_a_data_folder(tmp_path):
    def result(seed, hashing):
        env = {"PYTHONHASHSEED": hashing, "SNS_DATA_DIR": str(tmp_path / "data")}
        done = sns("simulate", FIGHT, "--runs", 50, "--seed", seed, "--json", env=env)
        assert done.stderr == ""
        return json.loads(done.stdout)

    first = result(7, "1")
    assert first == result(7, "2") != result(8, "1")
    assert first["runs"] == first["party_wins"] + first["enemies_win"] + first["draws"] == 50
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_seed_repeats_however_many_processes_play(method, capsys):
    arguments = ["simulate", FIGHT, "--runs", "310", "--seed", "7", "--json", "--jobs"]
    start = f"import multiprocessing as m, sns_site.cli as c; m.set_start_method({method!r})"
    command = [sys.executable, "-c", f"{start}; c.main()", *arguments, "3"]
    done = subprocess.run(command, capture_output=True, text=True, env=environment(), timeout=120)
    main([*arguments, "1"])
    assert (done.stdout, done.stderr) == (capsys.readouterr().out, "")
    assert json.loads(done.stdout)["runs"] == 310


@pytest.mark.skipif(sys.platform != "linux", reason="finds the processes in /proc")
@pytest.mark.parametrize(("ending", "status"), [("Ctrl+C", 130), ("kill", -9), ("kill one", 2)])
def test_the_processes_give_way_and_end_quietly_with_the_command(ending, status):
    command = [*SNS, "simulate", FIGHT, "--runs", "1000000", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(), process_group=0, **pipes) as process:
        try:
            deadline = monotonic() + 60
            while len(polite(process.pid)) < 2:
                assert monotonic() < deadline
                sleep(0.05)
            if ending == "kill":
                process.kill()
            elif ending == "kill one":
                os.kill(polite(process.pid)[0], signal.SIGKILL)
            else:
                os.killpg(process.pid, signal.SIGINT)
            # The pipes close only once every process has ended.
            output, errors = process.communicate(timeout=60)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert (output, b"Traceback" in errors) == (b"", False)
    assert process.returncode == status


def polite(leader):
    """The processes of a group that have a lower priority than its leader."""
    found = []
    for pid in (int(folder.name) for folder in Path("/proc").glob("[0-9]*")):
        with suppress(ProcessLookupError):
            if os.getpgid(pid) == leader and os.getpriority(os.PRIO_PROCESS, pid) > os.nice(0):
                found.append(pid)
    return found


def test_a_refusal_can_come_back_from_another_process():
    refusal = Refused(Reason.NOT_DUE, who="Anna")
    assert str(pickle.loads(pickle.dumps(refusal))) == str(refusal)


@pytest.mark.parametrize("jobs", ["0", "61"])
def test_a_bad_job_count_is_refused(jobs, capsys):
    assert main(["simulate", FIGHT, "--jobs", jobs]) == 2
    assert f"--jobs must be from 1 to 60, not {jobs}" in capsys.readouterr().err


def test_the_text_tells_what_the_json_holds(capsys):
    arguments = ["simulate", FIGHT, "--runs", "20", "--seed", "1"]
    main([*arguments, "--json"])
    facts = json.loads(capsys.readouterr().out)
    main(arguments)
    text = capsys.readouterr().out
    assert f"Won {facts['party_wins']}, lost {facts['enemies_win']}," in text
    assert f"{facts['characters'][0]['name']} goes down in" in text


def test_the_flags_set_the_scene(capsys):
    def result(*flags):
        assert main(["simulate", FIGHT, "--runs", "20", "--seed", "1", "--json", *flags]) == 0
        return json.loads(capsys.readouterr().out)

    near, far = (result("--field", "--distance", metres) for metres in ("2", "200"))
    assert far["length"]["short"] > near["length"]["long"]
    assert result() == result("--no-field") != result("--surprised", "party")
    assert main(["simulate", FIGHT, "--distance", "1001"]) == 2


@pytest.mark.parametrize("runs", ["0", "-3", "1000001"])
def test_a_bad_run_count_is_refused(runs, capsys):
    assert main(["simulate", FIGHT, "--runs", runs]) == 2
    assert f"--runs must be from 1 to 1000000, not {runs}" in capsys.readouterr().err


def test_a_missing_side_is_refused(tmp_path, capsys):
    file = tmp_path / "alone.json"
    file.write_text('{"rules": "ticks", "fighters": [{"name": "Anna"}]}')
    assert main(["simulate", str(file)]) == 2
    assert "There is no enemy who can fight." in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [*SNS, "simulate", FIGHT, "--runs", "20", "--json"]
    output = subprocess.check_output(command, stderr=terminal, env=environment(), timeout=60)
    os.write(terminal, b"\n")
    shown = os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert b"0/20" in shown
    assert json.loads(output)["runs"] == 20
