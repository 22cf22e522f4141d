from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The base of everything that is stored: immutable, compact, and strict when read.

    Defaults are left out of stored data, so changing one changes the stored format. No record
    can be part of a cycle, so the garbage collector, which stops every table, is spared them.
    """
