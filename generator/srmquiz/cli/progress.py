"""`srmquiz progress`."""

from srmquiz.cli import options


def progress(history: options.History = None, as_json: options.AsJson = False) -> None:
    """Show your recent score and pace, which mistakes recur, and what to do next.

    Example: srmquiz progress
    """
    from srmquiz.cli.console import show, show_json
    from srmquiz.practice.history import History
    from srmquiz.practice.progress import Progress
    from srmquiz.render.templates import load_templates

    with History(history, only_reading=True) as record:
        summary = Progress.of(record)
    if as_json:
        show_json(summary.as_json())
    else:
        show(load_templates().render("documents/progress.md.j2", progress=summary))
