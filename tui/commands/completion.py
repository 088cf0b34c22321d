"""Tab completion in the user's own shell, from the same names that the command bar completes."""

from domain.names import resolve
from domain.text import printable
from tui.commands.assist import completions
from tui.commands.dispatch import TROUBLE
from tui.commands.invocation import session_for
from tui.commands.values import Reply, Request
from tui.commands.words import split_line
from tui.render.lines import line

_SCRIPTS = {
    "bash": r"""
_rollbook() {
    local word
    COMPREPLY=()
    while IFS= read -r word; do
        COMPREPLY+=("$(printf %q "$word")")
    done < <(rollbook completion --line="${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}
complete -o default -F _rollbook rollbook
""",
    "zsh": r"""
_rollbook() {
    local -a found
    found=(${(f)"$(rollbook completion --line="${words[1,CURRENT]}" 2>/dev/null)"})
    compadd -a found || _files
}
compdef _rollbook rollbook
""",
    "fish": r"""
complete -c rollbook -a '(rollbook completion --line=(commandline -cp) 2>/dev/null)'
""",
}


def completion(request: Request) -> Reply:
    if "line" in request.flags:
        return Reply([line(printable(word)) for word in _last_words(request.flags["line"])])
    shell = resolve(request.text("the name of your shell"), _SCRIPTS, "shell")
    return Reply([line(each) for each in _SCRIPTS[shell].strip().splitlines()])


def _last_words(typed: str) -> list[str]:
    """What the last word of a shell's line could become. A name goes in a word at a time."""
    try:
        session, words = session_for(split_line(typed.replace("\\", ""))[1:])
        words += [""] * typed.endswith(" ")
        lines = completions(session, " ".join(words), bare_rolls=False)
    except TROUBLE:
        return []
    return [*dict.fromkeys(each.split(" ")[max(len(words), 1) - 1] for each in lines)]
