"""What is typed into a search field. Each of its words must be found, in any letter case."""

MAX_TERMS = 10
LONGEST_TERM = 200


def search_terms(query: str) -> list[str]:
    words = query.replace("\0", " ").casefold().split()
    return [word[:LONGEST_TERM] for word in words[:MAX_TERMS]]


def matches(query: str, *texts: str) -> bool:
    searched = " ".join(texts).casefold()
    return all(term in searched for term in search_terms(query))
