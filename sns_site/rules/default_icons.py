"""The icon that a fighter gets unless someone chooses one."""

import re
from collections.abc import Iterable, Mapping
from zlib import crc32

from .model.fighters import Fighter, Side
from .model.icons import Icon
from .model.items import Item, Kind, Speed
from .names import stem_of

# How English and German words end. The end of a compound says what it is, as in "Wachhund".
_BEINGS = {
    Icon.SNIPER: "sniper|lookout|marksman|sharpshooter|schütze|späher|ausguck",
    Icon.MEDIC: "medic|doctor|surgeon|nurse|healer|arzt|ärztin|doktor|sanitäter|heiler|feldscher",
    Icon.MECHANIC: "mechanic|engineer|tinker|tinkerer|mechaniker|ingenieur|tüftler|maschinist",
    Icon.ALCHEMIST: "chemist|scientist|professor|chemiker|forscher|apotheker",
    Icon.GOGGLES: "pilot|aeronaut|inventor|luftschiffer|erfinder",
    Icon.TOP_HAT: r"gentleman|baron|mayor|\blord|\bgraf|bürgermeister",
    Icon.LADY: r"lady|countess|witch|\bdame|gräfin|hexe",
    Icon.HAT: "sheriff|cowboy|gunslinger|ranger|revolverheld",
    Icon.HOOD: r"assassin|cultist|thief|\bspy|attentäter|kultist|dieb|spion|meuchler",
    Icon.GAS_MASK: "scavenger|stalker|sammler|aasgeier|plünderer",
    Icon.GUARD: "guard|knight|watchman|sentry|wache|wächter|wachmann|gardist|ritter",
    Icon.SOLDIER: "soldier|trooper|mercenary|constable|soldat|söldner|polizist|gendarm",
    Icon.CAPTAIN: "captain|pirate|admiral|kapitän|hauptmann|pirat",
    Icon.CROWN: r"warlord|\bking|queen|boss|chief|fürst|kriegsherr|könig|anführer|häuptling",
    Icon.BANDIT: "bandit|robber|outlaw|smuggler|räuber|schmuggler|ganove",
    Icon.RAIDER: "raider|barbarian|berserker|barbar",
    Icon.FIST: "thug|brawler|bruiser|boxer|schläger|raufbold",
    Icon.MERCHANT: "merchant|trader|händler|kaufmann|krämer",
    Icon.ANCHOR: "sailor|docker|matrose|seemann",
    Icon.ROBOT: "robot|automaton|android|golem|roboter|automat",
    Icon.DRONE: "drone|drohne",
    Icon.TURRET: "turret|cannon|geschütz|geschützturm|kanone",
    Icon.AIRSHIP: "airship|zeppelin|luftschiff",
    Icon.VEHICLE: r"truck|buggy|\bcar|\btank|wagen|laster",
    Icon.MUTANT: r"mutant|ogre|troll|brute|\boger|\borc|\bork",
    Icon.ZOMBIE: "zombie|ghoul|ghul|untote|untoter",
    Icon.GHOST: "ghost|spectre|geist|gespenst",
    Icon.SKULL: "skeleton|skelett",
    Icon.WOLF: "wolf|wolves|dog|hound|coyote|wölfe|hund|köter|kojote",
    Icon.BEAR: "bear|bär",
    Icon.RAT: r"\brat|ratte",
    Icon.SPIDER: "spider|spinne",
    Icon.SCORPION: "scorpion|skorpion",
    Icon.SNAKE: "snake|serpent|viper|schlange",
    Icon.BIRD: "bird|crow|raven|vulture|vogel|krähe|rabe|geier",
    Icon.FOX: "fox|fuchs",
    Icon.CAT: r"\bcat|panther|katze|kater",
    Icon.DRAGON: "dragon|drache",
    Icon.TENTACLE: "tentacle|kraken|tentakel|krake",
}
_WEAPONS = {
    Icon.SABRE: "sabre|saber|rapier|cutlass|machete|säbel|degen",
    Icon.AXE: "axe|hatchet|axt|beil",
    Icon.HAMMER: "hammer",
    Icon.CLUB: r"club|\bbat|mace|keule|knüppel|schläger",
    Icon.SPEAR: "spear|javelin|lance|speer|lanze",
    Icon.REVOLVER: "revolver",
    Icon.SHOTGUN: "shotgun|flinte",
    Icon.MACHINE_GUN: "machine gun|assault rifle|crank gun|sturmgewehr|maschinengewehr",
    Icon.CROSSBOW: "bow|armbrust|bogen",
}
_UNARMED = {
    Side.PARTY: (
        *(Icon.COMPASS, Icon.GOGGLES, Icon.HAT, Icon.FOX, Icon.COG),
        *(Icon.ROSE, Icon.ANCHOR, Icon.BIRD, Icon.CAT, Icon.TOP_HAT),
    ),
    Side.ENEMIES: (Icon.SKULL, Icon.BANDIT, Icon.HOOD, Icon.PUNK, Icon.RAIDER, Icon.SWORDS),
}


def default_icon(fighter: Fighter, others: Iterable[Fighter] = ()) -> Icon:
    """By name, else by the weapon in hand, unless that is a secret. Companions get their own."""
    name = stem_of(fighter.joined_as or fighter.name)
    if named := _named(name, _BEINGS):
        return named
    weapons = fighter.weapons if fighter.side is Side.PARTY or fighter.sheet_open else ()
    spare = _UNARMED[fighter.side]
    first = crc32(name.casefold().encode()) % len(spare)
    fitting = [*map(_weapon_icon, weapons), *spare[first:], *spare[:first]]
    taken = {other.icon for other in others if other.is_companion and fighter.side is Side.PARTY}
    return next((icon for icon in fitting if icon not in taken), fitting[0])


def _named(name: str, endings: Mapping[Icon, str]) -> Icon | None:
    """The last word that says something, and its longest reading."""
    found = [
        (match.end(), len(match[0]), icon)
        for icon, ending in endings.items()
        for match in re.finditer(rf"(?:{ending})(?:s|e|n|en|in)?\b", name.casefold())
    ]
    return max(found)[2] if found else None


def _weapon_icon(weapon: Item) -> Icon:
    if named := _named(weapon.name, _WEAPONS):
        return named
    match weapon.kind:
        case Kind.KNUCKLES:
            return Icon.FIST
        case Kind.GRENADE:
            return Icon.BOMB
        case Kind.RANGED if weapon.speed is not Speed.THROWN:
            return Icon.RIFLE if weapon.speed is Speed.RIFLE else Icon.PISTOL
    return Icon.KNIFE if weapon.speed in (Speed.SHORT, Speed.THROWN) else Icon.SWORDS
