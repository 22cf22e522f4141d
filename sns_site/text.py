"""Turning a user's file into text."""

from charset_normalizer import CharsetMatch, from_bytes

# The encodings from before Unicode in which spreadsheets save CSV. Each reads almost any bytes,
# and a list of names is too short to tell them apart, so only the user can choose among them.
CODE_PAGES = {"cp1252": "Windows-1252", "mac_roman": "Macintosh", "cp850": "MS-DOS"}
USUAL_CODE_PAGE = "cp1252"


class NotText(ValueError):
    def __init__(self, code_page: str) -> None:
        super().__init__(f"it is not text in UTF-8, UTF-16 or {CODE_PAGES[code_page]}")


def decode(content: bytes) -> str:
    return str(text_and_encoding(content, USUAL_CODE_PAGE))


def text_and_encoding(content: bytes, code_page: str) -> CharsetMatch:
    # Names may be any jumble of symbols, so how messy a text looks must not count: with a sample
    # of one character, the first encoding that fits every byte wins.
    match = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", code_page],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise NotText(code_page)
    return match
