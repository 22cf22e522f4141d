"""Every part of a page that its socket keeps current, under the name that templates use."""

from combat.odds.figures import answer_odds
from combat.panel.region import usual_odds, usual_panel
from combat.post.strip import strip
from combat.post.thread import log
from combat.regions.alerts import alerts
from combat.regions.bar import bar
from combat.regions.board import board
from combat.regions.controls import controls
from combat.regions.headline import headline, summons
from combat.regions.prompts import prompts
from combat.rulebook.region import rulebook
from combat.sheet.regions import counters, first_steps, notes, profile, sheet_people, skills
from combat.sheet.requests import asked_checks
from inventory.gear import gear_obstacle, held, pack
from inventory.sheet import people
from inventory.stash import stash
from inventory.trade.purses import purses, trader_call
from sns_site.tables.live.network_help import network_help
from sns_site.tables.live.scene import Region
from sns_site.tables.live.seats import comeback, devices, invitation, requests, seats

REGIONS = {
    "log": Region(log, shared=True),
    "post": Region(strip),
    "invitation": Region(invitation),
    "requests": Region(requests),
    "comeback": Region(comeback),
    "network-help": Region(network_help),
    "devices": Region(devices),
    "seats": Region(seats),
    "panel": Region(usual_panel, figures=usual_odds),
    "alerts": Region(alerts),
    "bar": Region(bar),
    "controls": Region(controls),
    "board": Region(board, shared=True),
    "headline": Region(headline),
    "summons": Region(summons),
    "prompts": Region(prompts, figures=answer_odds),
    "rulebook": Region(rulebook, shared=True),
    "gear-obstacle": Region(gear_obstacle),
    "held": Region(held),
    "pack": Region(pack),
    "people": Region(people),
    "sheet-people": Region(sheet_people),
    "first-steps": Region(first_steps),
    "profile": Region(profile),
    "skills": Region(skills),
    "counters": Region(counters),
    "notes": Region(notes),
    "checks": Region(asked_checks),
    "stash": Region(stash),
    "purses": Region(purses),
    "trader-call": Region(trader_call),
}
