"""`noughts check`: prove a bot unbeatable, or beat it and name the bug."""

import csv
import io
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from noughts.analysis import require_time
from noughts.cli import options
from noughts.cli.terminal import make_console, print_json, write_file
from noughts.errors import NoughtsError
from noughts.words import inert

if TYPE_CHECKING:
    from noughts.checker.report import Report

_STATUS = {"beatable": 1, "broken": 1, "unreadable": 2}


def check(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH[:FUNCTION]]...", help="Python files, or folders of them."),
    ] = None,
    cmd: Annotated[
        list[str] | None,
        typer.Option(metavar="COMMAND", help='A bot in any language, such as "node bot.js".'),
    ] = None,
    seat: Annotated[
        list[str] | None,
        typer.Option("--seat", metavar="SEAT", help="x-first, o-second, o-first or x-second."),
    ] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="For each move.")] = 60,
    json: options.Json = False,
    table: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Also save a row for each bot.")
    ] = None,
) -> int:
    """Prove a bot unbeatable, or beat it and name the bug. This runs the bot's code."""
    # Imported here, so that the other commands need not wait for them.
    from rich.progress import Progress

    from noughts.checker.batch import Target, check_all, targets_at
    from noughts.checker.report import as_json, read_seats
    from noughts.cli.verdicts import print_reports

    require_time(timeout)
    seats = read_seats(name for given in seat for name in given.split(",")) if seat else ()
    targets = [target for path in paths or () for target in targets_at(path)]
    targets += [Target(command) for command in cmd or ()]
    if not targets:
        raise NoughtsError('Name a Python file or a folder, or give --cmd "node bot.js".')
    if table:
        _require_writable(table)
    for name in "SIGTERM", "SIGHUP":  # Like Ctrl-C, these must stop the bots too.
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with Progress(
        console=make_console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Checking", total=len(targets) if len(targets) > 1 else None)
        reports = check_all(targets, seats, timeout, lambda: bar.advance(task))
    if table:
        write_file(table, _as_csv(reports))
    with suppress(BrokenPipeError, SystemExit):  # The verdict stands even if the reader has gone.
        if json:
            print_json([as_json(report) for report in reports])
        else:
            print_reports(reports)
    return max(_STATUS.get(report.verdict, 0) for report in reports)


def _require_writable(path: Path) -> None:
    """Find out now, rather than after checking a whole class."""
    if path.suffix.lower() == ".py":
        raise NoughtsError(f"--csv would overwrite {path}: give it a name such as results.csv.")
    try:
        path.open("a").close()
    except OSError as error:
        raise NoughtsError(f"Cannot write {path}: {error.strerror}.") from None


def _as_csv(reports: list["Report"]) -> str:
    from noughts.checker.report import summary_row

    rows = [summary_row(report) for report in reports]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows[0])
    for row in rows:
        cells = map(inert, row.values())
        # A spreadsheet would run a cell that starts like a formula.
        writer.writerow(
            f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@") else cell for cell in cells
        )
    return text.getvalue()
