"""How an optional feature follows a table. Receivers run within the tap, so they must be quick."""

from django.dispatch import Signal

# A seat's command has become a step: `caller`, `command`, and the `snapshot` after it. The table
# is still locked, so what a receiver saves belongs to the step, and raising `Refused` undoes both.
step_taken = Signal()

# A step, or any other change to a table, has been committed: `snapshot`.
committed = Signal()
