"""The command that tunes the models on the lake."""

from pathlib import Path

import click

from ..errors import SheetlakeError
from ..settings import Settings
from .terminal import say


@click.command()
@click.option("--queries", type=click.IntRange(100), default=8000, show_default=True, help="How many to practise on.")
@click.option("-o", "--out", type=click.Path(file_okay=False, path_type=Path), help="Write the weights here, unused.")
@click.option("--only", type=click.Choice(["tags", "suggestions"]), help="Tune one part. Default: both.")
def tune(queries: int, only: str | None, out: Path | None) -> None:
    """Tune the shipped models on your lake, and use them from now on. Needs the train extra."""
    try:
        from ..export import training, tuning
    except ModuleNotFoundError as error:
        remedy = 'In the folder of sheetlake, run `pip install ".[train]"`.'
        raise click.ClickException(f"Tuning needs {error.name}. {remedy}") from error
    settings = Settings()
    training.show_progress()
    parts, results = [only] if only else list(tuning.PARTS), []
    for part, result in tuning.tune(settings, out or settings.tuned_models, parts, queries):
        if isinstance(result, SheetlakeError):
            say(f"{part.title()}: not tuned. {result}")
            continue
        loss = f"On those held out, loss {result.before:.3f} became {result.after:.3f}"
        verdict = "" if result.is_better else ", which is no better"
        say(f"{part.title()}: used {result.tables:,} tables. {loss}{verdict}.")
        results.append(result)
    if not results:
        raise click.ClickException("Nothing could be tuned.")
    if not any(result.is_better for result in results):
        click.echo("Nothing was changed.")
    elif out or settings.models:
        click.echo(f"To use the result, set SHEETLAKE_MODELS to {out or settings.tuned_models}.")
    else:
        click.echo(f"The result is in use; restart a running server. To go back, delete {settings.tuned_models}.")
