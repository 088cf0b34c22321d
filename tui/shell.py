"""The `rollbook` command. A quick roll is mostly start-up, so only what it needs is loaded."""

import gc
import io
import os
import sys
from collections.abc import Sequence


def main() -> None:
    # Nearly everything made while loading lives until exit; collecting it only wastes time.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = 130
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0
    gc.freeze()
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    from tui.commands import dispatch, invocation

    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    try:
        request = invocation.request_from(arguments)
        if request.command.name != "roll":
            gc.freeze()
            gc.enable()
        reply = dispatch.carry_out(request)
        sys.stdout.writelines(f"{line}\n" for line in dispatch.output(request, reply, colour))
    except dispatch.TROUBLE as error:
        message, code = dispatch.complaint(error)
        print(message, file=sys.stderr)
        return code
    return reply.exit_code
