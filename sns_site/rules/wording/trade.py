"""What the log and refusals say about money and trade."""

from enum import Enum

from .labels import Labelled
from .labels import gettext_noop as _


class Deal(Labelled, stored_as="Deal"):
    BUYS = "buys", _("{who} buys {item} for {amount}")
    SELLS = "sells", _("{who} sells {item} for {amount}")
    SELLS_SHARED = "sells_shared", _("{who} sells {item} from the stash for {amount}")
    PAYS = "pays", _("{who} pays {whom} {amount}")
    DEPOSITS = "deposits", _("{who} puts {amount} into the stash's purse")
    WITHDRAWS = "withdraws", _("{who} takes {amount} from the stash's purse")
    SHARES = "shares", _("The stash's purse is shared out: {amount} each")
    MONEY = "money", _("Money: {amount}")
    TRADER = "trader", _("The trader")
    PREPARED = "prepared", _("{who} is prepared")
    OPENS = "opens", _("{who} opens for trade")
    CLOSES = "closes", _("{who} closes")
    STOCKS = "stocks", _("{who} stocks {item}")
    STOCKS_MANY = "stocks_many", _("{who} stocks {count} kinds of item")
    REPRICES = "reprices", _("{who} changes the price of {item}")
    APPRAISES_ALL = "appraises_all", _("{who} appraises everything, and can tell {told} of {count}")
    TOLD = "told", _("{item}: wear {wear} of {limit}")


class NoDeal(Enum):
    TOO_POOR = _("That takes {amount}, and there is only {money}.")
    PURSE_FULL = _("A purse holds at most {limit}.")
    NO_TRADER = _("No trader is open.")
    SOLD_OUT = _("That is sold out. You have paid nothing.")
    PRICE_CHANGED = _("The price of {item} is now {amount}.")
    WORTHLESS = _("The trader pays nothing for {item}.")
    TOO_MANY_WARES = _("A trader holds at most {limit} stacks. Each piece that wears is one.")
    NOTHING_TO_SHARE = _("There is too little to share out.")
    NOTHING_TO_APPRAISE = _("There is nothing here that {who} has not tried to appraise.")
