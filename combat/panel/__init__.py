"""The action form.

It is pushed with the fighter's usual choices. Once someone changes one, the page sends this
draft back and gets the same form with a new preview, until the turn is over.
"""
