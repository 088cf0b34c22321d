"""The `rollbook` command. A quick roll is mostly start-up, so only what it needs is loaded."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from tui.startup import collect_garbage_from_now, load_libraries


def main() -> None:
    # Nearly everything made while loading lives until exit; collecting it only wastes time.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    load_libraries()
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0 if isinstance(error, BrokenPipeError) else 1  # `| head` is no trouble
        if code:  # such as output redirected to a full disk
            print(f"rollbook: Could not finish: {error}.", file=sys.stderr)
    # Every file is closed and synced by now; taking the interpreter apart would only cost time.
    sys.stderr.flush()
    os._exit(code)


def run(arguments: Sequence[str]) -> int:
    from tui.commands import dispatch, invocation

    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    try:
        request = invocation.request_from(arguments)
        if request.command.name != "roll":
            collect_garbage_from_now()
        reply = dispatch.carry_out(request)
        sys.stdout.writelines(f"{line}\n" for line in dispatch.output(request, reply, colour))
    except dispatch.TROUBLE as error:
        message, code = dispatch.complaint(error)
        print(message, file=sys.stderr)
        return code
    return reply.exit_code
