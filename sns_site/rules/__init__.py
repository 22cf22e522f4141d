"""The game as pure functions. Marks such as T5 or W1 name the rules in docs/rules.md."""
