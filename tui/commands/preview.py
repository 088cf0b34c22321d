"""What a command would do, told while it is being typed."""

from domain.errors import Refused
from tui.commands.dispatch import carry_out, parse_line
from tui.commands.table import COMMANDS
from tui.render.lines import Line, line
from tui.session import Session


def preview(session: Session, text: str) -> Line:
    """A roll's target and odds, another command's usage, or why it would be refused."""
    if text.split()[-1:] == ["--dice"]:
        return line("Type the faces that came up, such as 37 or 6,7, and press Enter.", "dim")
    try:
        request = parse_line(session, text, bare_rolls=True)
        command = request.command
        if command.name in ("roll", "odds") and request.words:
            return next(iter(carry_out(request._replace(command=COMMANDS["odds"])).lines))
    except Refused as refusal:
        return line(str(refusal), "dim")
    return [(f"{command.name} {command.usage}", "bold"), (f"  {command.summary}", "dim")]
