"""The text of the rules, one module for each letter of their marks."""

from combat.rulebook.sections.aid import AID
from combat.rulebook.sections.conditions import CONDITIONS

from .contest import CONTEST
from .field import FIELD
from .gear import GEAR
from .hand import HAND
from .joined import JOINED
from .pools import POOLS
from .rounds import ROUNDS
from .ticks import TICKS
from .trade import TRADE
from .wear import WEAR

SECTIONS = (TICKS, ROUNDS, POOLS, CONTEST, WEAR, JOINED, GEAR, FIELD, CONDITIONS, AID, TRADE, HAND)
