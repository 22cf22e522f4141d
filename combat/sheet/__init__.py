"""The Sheet page: a fighter's values, checks, counters and notes."""
