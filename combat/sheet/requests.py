"""On every page: the checks that the GM has asked for, and for the GM, their results."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.actions.check import AnswerCheck, CheckLine, CloseCheck, FinishCheck
from sns_site.rules.checks import skills_of
from sns_site.rules.model.checks import AskedCheck, Secrecy
from sns_site.rules.visibility.view import View
from sns_site.tables.live.fragments import Button, Fragment, encoded
from sns_site.tables.live.scene import Scene
from sns_site.tables.wording import word

from .regions import dice_of


class CheckResult(Struct, frozen=True):
    name: str
    text: str
    tone: str = ""


class Request(Struct, frozen=True, kw_only=True):
    title: str
    terms: str
    # For a player, it sets off the same alert as their turn.
    cue: str = ""
    results: tuple[CheckResult, ...] = ()
    buttons: tuple[Button, ...]


class CheckRequests(Fragment, frozen=True):
    template = "combat/sheet/requests.html"
    requests: tuple[Request, ...]


def asked_checks(scene: Scene) -> CheckRequests | None:
    view = scene.view
    if view.viewer.gm:
        requests = [_overview(view, check) for check in view.state.checks]
    else:
        # One at a time, to leave a phone's page its room.
        requests = [each for check in view.state.checks for each in _calls(view, check)][:1]
    return CheckRequests(tuple(requests)) if requests else None


def _terms(check: AskedCheck) -> str:
    terms = [] if check.secrecy is Secrecy.OPEN else [word(CheckLine.SECRET)]
    if check.threshold is not None:
        terms.append(_("Needed: {threshold}").format(threshold=check.threshold))
    return " · ".join(terms)


def _calls(view: View, check: AskedCheck) -> Iterator[Request]:
    state = view.state
    if (skill := skills_of(view.preset, state).get(check.skill)) is None:
        return
    for fighter in view.played(who for who in check.awaited if who not in state.rolling):
        several = len(view.played()) > 1
        title = _("The GM asks {name} for {skill}") if several else _("The GM asks for {skill}")
        roll = Button(
            label=_("Roll"),
            hint=dice_of(state.house, fighter, skill, check.modifier),
            command=encoded(AnswerCheck(who=fighter.id, check=check.id)),
            style="primary",
        )
        yield Request(
            title=title.format(name=fighter.name, skill=word(skill.name)),
            terms=_terms(check),
            cue=f"{fighter.id}@{check.id}",
            buttons=(roll,),
        )


def _overview(view: View, check: AskedCheck) -> Request:
    fighters = view.state.fighters
    results = (
        _result(fighters[each.who].name, each.result, check.threshold)
        for each in check.asked
        if each.who in fighters
    )
    buttons = [Button(label=_("Close"), command=encoded(CloseCheck(check.id)), style="small")]
    if fighters.keys() & check.awaited:
        command = encoded(FinishCheck(check.id))
        buttons.insert(0, Button(label=_("App rolls the rest"), command=command, style="small"))
    return Request(
        title=word(check.name), terms=_terms(check), results=tuple(results), buttons=tuple(buttons)
    )


def _result(name: str, result: int | None, threshold: int | None) -> CheckResult:
    if result is None:
        return CheckResult(name, "…")
    if threshold is None:
        return CheckResult(name, word(result), "effect")
    text = _("{result}, passed") if result >= threshold else _("{result}, failed")
    return CheckResult(
        name, text.format(result=word(result)), "good" if result >= threshold else "bad"
    )
