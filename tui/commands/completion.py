"""Tab completion in the user's own shell, from the same names that the command bar completes."""

import shlex
from collections.abc import Sequence
from contextlib import suppress

from domain.errors import Refused
from domain.names import resolve
from domain.text import printable
from tui.commands.dispatch import TROUBLE
from tui.commands.endings import CURSOR, endings, wants_file
from tui.commands.invocation import session_for
from tui.commands.table import CAMPAIGN
from tui.commands.values import Reply, Request
from tui.commands.words import LINE_LIMIT
from tui.render.lines import line

#: The exit code that tells a script to offer file names.
WANTS_FILE = 3

_SCRIPTS = {
    "bash": rf"""
_rollbook() {{
    local found rest
    COMPREPLY=()
    found=$(rollbook completion bash --line="${{COMP_LINE:0:COMP_POINT}}" 2>/dev/null)
    if [[ $? == {WANTS_FILE} || $3 == [\<\>]* ]]; then
        compopt -o default
    elif [[ $found ]]; then
        while IFS= read -r rest; do
            COMPREPLY+=("$2${{rest:1:${{#rest}}-2}}")
        done <<< "$found"
        [[ $COMPREPLY != *= ]] || compopt -o nospace
    fi
}}
complete -F _rollbook rollbook
""",
    "zsh": rf"""
_rollbook() {{
    local -a found
    found=(${{(f)"$(rollbook completion --line="${{words[1,CURRENT]}}" 2>/dev/null)"}})
    if (( $? == {WANTS_FILE} )); then
        compset -P '--*='
        _files
    else
        compadd -S '' -- ${{(M)found:#*=}}
        compadd -- ${{found:#*=}}
    fi
}}
compdef _rollbook rollbook
""",
    "fish": rf"""
function __rollbook_words
    rollbook completion --line=(commandline -cp) 2>/dev/null
end
complete -c rollbook -f -a '(__rollbook_words)'
complete -c rollbook -F -n '__rollbook_words >/dev/null; test $status = {WANTS_FILE}'
""",
    "powershell": rf"""
Register-ArgumentCompleter -Native -CommandName rollbook -ScriptBlock {{
    param($word, $command, $cursor)
    $parts = @($command.CommandElements | Where-Object {{ $_.Extent.StartOffset -lt $cursor }})
    $words = $parts | ForEach-Object {{
        if ($_.StringConstantType -like '*Quoted') {{ $_.Value }} else {{ $_.Extent.Text }}
    }}
    $line = ($words -replace '[\s''"\\]', '\$0') -join ' '
    if ($parts[-1].Extent.EndOffset -lt $cursor) {{ $line += ' ' }}
    $encoding, [Console]::OutputEncoding = [Console]::OutputEncoding, [Text.UTF8Encoding]::new()
    $found = rollbook completion "--line=$line" 2>$null
    [Console]::OutputEncoding = $encoding
    if ($LASTEXITCODE -eq {WANTS_FILE}) {{ return }}
    if (-not $found) {{ return '' }}
    $found | ForEach-Object {{
        if ($_ -match '^[\w=:-]+$') {{ $_ }} else {{
            "'$([Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($_))'"
        }}
    }}
}}
""",
}


def completion(request: Request) -> Reply:
    if "line" in request.flags:
        with suppress(*TROUBLE):
            return _offered(request.flags["line"], for_bash=list(request.words) == ["bash"])
        return Reply([])
    shell = resolve(request.text("the name of your shell"), _SCRIPTS, "shell")
    return Reply([line(each) for each in _SCRIPTS[shell].strip().splitlines()])


def _offered(typed: str, *, for_bash: bool) -> Reply:
    """What the last word of a shell's line could become."""
    words, quote = _shell_words(typed)
    *arguments, last = words[1:] or [""]
    unfinished = [each for each in arguments[-1:] if each in (CAMPAIGN.name, CAMPAIGN.short)]
    session, before = session_for(arguments[: len(arguments) - len(unfinished)])
    before += unfinished
    if wants_file(session, before, last):
        return Reply([], exit_code=WANTS_FILE)
    # Outside quotes a name goes in a word at a time, as people type it.
    rests = dict.fromkeys(
        printable(rest if is_one_word or quote or " " in last else rest.partition(" ")[0])
        for rest, is_one_word in endings(session, before, last, in_shell=True)
    )
    if for_bash:
        # Bash neither quotes what it is given nor agrees on where the word began, so it is told
        # only what to add, in brackets that keep an empty addition from being lost.
        return Reply([line(f"[{_escaped(rest, quote)}]") for rest in rests])
    return Reply([line(last + rest) for rest in rests])


def _shell_words(typed: str) -> tuple[Sequence[str], str]:
    """The words without their quoting, and the quote that is still open."""
    for quote in ("", '"', "'") if len(typed) <= LINE_LIMIT else ():
        with suppress(ValueError):
            *words, last = shlex.split(typed + CURSOR + quote)
            return [*words, last.removesuffix(CURSOR)], quote
    raise Refused("That line cannot be completed.")


def _escaped(text: str, quote: str) -> str:
    """A player chooses a character's name, and the GM's shell must never obey it."""
    if quote:
        # The quote is closed around a sign, since `!` and `'` have no escape within one.
        special = "'" if quote == "'" else '"$`\\!'
        return "".join(f"{quote}\\{char}{quote}" if char in special else char for char in text)
    return "".join(char if char.isalnum() or char in "-_=:,./" else f"\\{char}" for char in text)
