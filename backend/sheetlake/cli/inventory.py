"""Show the lake: its tables, its status, and the progress and result of a change."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..engine import GraphSize, Progress, Status, SyncReport, TableEntry
from ..wording import count
from .terminal import plain, say, short_path, table

# Laying out a table of many thousands of lines takes rich minutes.
_MOST_TABULATED = 500


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda name, done, total: None
        return
    from rich import console, progress  # It would slow a sync that nobody watches.

    step = progress.TextColumn("{task.description}", markup=False)
    columns = step, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn()
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Opening the lake", total=None)
        # The index is built after the last byte is read, so the bar stops just short of its end.
        yield lambda name, done, total: bar.update(task, description=plain(name), completed=done, total=total * 1.01)


def show_report(report: SyncReport) -> None:
    parts = [
        report.read and f"read {count(report.tables, 'table')} from {count(report.read, 'file')}",
        report.unchanged and f"{count(report.unchanged, 'file')} unchanged",
        report.removed and f"removed {count(report.removed, 'file')}",
    ]
    say((", ".join(part for part in parts if part) or "nothing changed").capitalize() + ".")
    _show_problems(report.skipped, report.notices)


def show_tables(entries: list[TableEntry]) -> None:
    rows = [(short_path(e.source), e.sheet, e.range, f"{e.rows:,}", ", ".join(e.headers)) for e in entries]
    if not rows:
        say("The lake is empty. Add a folder with `sheetlake lake add FOLDER`.")
    elif len(rows) <= _MOST_TABULATED:
        table(["Source", "Sheet", "Range", "Rows", "Headers"], rows)
    else:
        print("\n".join("\t".join(map(plain, row)) for row in rows))


def show_status(status: Status) -> None:
    say(f"sheetlake {status.version}")
    say(f"Home:      {status.home} (format {status.format_version})")
    say(f"Lake:      {count(status.tables, 'table')}, {'with' if status.starter else 'without'} the starter lake")
    for folder in status.folders:
        say(f"           {folder}")
    say(f"Graph:     {graph_size(status.graph) if status.graph else 'none'}")
    say(f"Search:    {status.search}{' (hnswlib is not installed)' if status.search == 'exact' else ''}")
    say(f"Provider:  {status.provider}")
    say(f"Models:    {status.models}")
    _show_problems(status.skipped, status.notices)


def graph_size(size: GraphSize) -> str:
    return f"{size.entities:,} {'entity' if size.entities == 1 else 'entities'} and {count(size.triples, 'triple')}"


def _show_problems(skipped: dict[str, str], notices: dict[str, list[str]]) -> None:
    for source, own in notices.items():
        for notice in own:
            say(f"In {short_path(source)}: {notice}", "yellow")
    for source, reason in skipped.items():
        say(f"Skipped {short_path(source)}: {reason}", "yellow")
