import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="needs limits on a process's memory")
def test_mangled_input_gives_only_clean_refusals_within_the_caps():
    command = [sys.executable, "-m", "tests.fuzz", "30"]
    done = subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout.split()[0]) > 500
