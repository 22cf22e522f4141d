"""The room that a form keeps for odds. It is pushed empty, so that odds never delay a push."""

from sns_site.rules.model.limits import Id


def slot_id(question: Id, *parts: str) -> str:
    """Names the turn or attack, so that odds which arrive too late find no place."""
    return "_".join(("odds", question, *parts))
