import pytest

from storage.pages import read_page
from tui.shell import run


@pytest.fixture
def rollbook(capsys):
    """Runs the shell command in this process, and gives its exit code and all that it printed."""

    def command(folder, *words):
        read_page.cache_clear()  # as a new process would start
        code = run(["-c", str(folder), *words])
        return code, "".join(capsys.readouterr())

    return command
