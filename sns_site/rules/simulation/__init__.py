"""Playing one fight many times over, to learn how it tends to go. See docs/simulator.md."""
