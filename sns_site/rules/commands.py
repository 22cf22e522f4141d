"""The list of all commands. The action form shows its tabs and buttons in this order."""

from .actions.add_item import AddItem, RemoveItem
from .actions.aid import FirstAid, Use
from .actions.answer import Answer
from .actions.appraise import Appraise, AppraiseAll, RevealWear
from .actions.attack import Attack
from .actions.base import Command
from .actions.charge import Charge
from .actions.check import AnswerCheck, AskCheck, Check, CloseCheck, FinishCheck
from .actions.condition import AddCondition, Afflict, Cripple, RemoveCondition
from .actions.done import Done, Lapse
from .actions.edit import Set
from .actions.edit_item import SetItem
from .actions.equip import Equip, Unequip
from .actions.fight import (
    Deploy,
    End,
    Interrupt,
    NextRound,
    Pause,
    Resume,
    SetScene,
    Start,
    StepClock,
)
from .actions.free_roll import RollDice
from .actions.hand_out import HandOut
from .actions.hand_over import Drop, Give, MoveItem, Split, Take
from .actions.join import BringIn, Join, Remove, Reveal
from .actions.leave import Return, Withdraw
from .actions.looks import SetBackdrop, SetToken
from .actions.loot import Loot, RemoveFallen, WrapUp
from .actions.marker import AddMarker, RemoveMarker
from .actions.move import Move, TakeCover
from .actions.note import SetNote
from .actions.pay import Pay, SetStashMoney, ShareMoney, TakeMoney
from .actions.reload import Reload, Unload
from .actions.repair import Repair
from .actions.rest import Rest
from .actions.salvage import Salvage
from .actions.sprint import Sprint
from .actions.table_rules import SetRules
from .actions.task import Task
from .actions.trade import Buy, DismissTrader, Sell, SetPrice, SetTrader, Stock
from .actions.undo import Redo, Supply, Undo
from .actions.wait import Pass, Wait

COMMANDS: tuple[type[Command], ...] = (
    *(Attack, Answer, Charge, Reload, Unload, Sprint, Move, FirstAid, Use, Wait, Task, Pass),
    *(TakeCover, Withdraw, Return, Afflict, Cripple, SetScene, WrapUp),
    *(Equip, Unequip, Drop, Take, Give, Split, MoveItem, Appraise, Repair, Salvage),
    *(AppraiseAll, HandOut, Pay, TakeMoney, ShareMoney, SetStashMoney),
    *(Buy, Sell, SetPrice, SetTrader, Stock, DismissTrader),
    *(Set, SetItem, AddItem, RemoveItem, RevealWear, Loot, RemoveFallen, Rest),
    *(AddCondition, RemoveCondition, AddMarker, RemoveMarker, RollDice),
    *(Check, AskCheck, AnswerCheck, FinishCheck, CloseCheck, SetNote),
    *(Join, Remove, Reveal, BringIn, Deploy),
    *(Start, End, Pause, Resume, StepClock, NextRound, Interrupt),
    *(Done, Lapse),
    *(SetToken, SetBackdrop, SetRules, Undo, Redo, Supply),
)
