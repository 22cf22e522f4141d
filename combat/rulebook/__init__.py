from . import options  # noqa: F401  # It registers its region.
