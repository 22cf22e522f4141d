"""Events, refusals and labels, as English texts that are translated when they are shown."""
