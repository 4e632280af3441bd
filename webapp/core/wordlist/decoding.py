"""A file's bytes as text, in whichever encoding an editor or a spreadsheet saved it."""

import codecs
import re
from typing import NamedTuple

from webapp.core.errors import MalformedInput, TooLarge

MAX_BYTES = 5 * 2**20

# UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DOCUMENTS = {
    b"PK\x03\x04": "a spreadsheet, a document or a zip file",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or a document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19]")
_LONGEST_WIDE_LINE = 64
_WINDOWS_NOTE = "Read as Windows-1252: if letters look wrong, save the file as UTF-8."


class Decoded(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()


def decode(data: bytes | str) -> Decoded:
    size = len(data.encode(errors="replace") if isinstance(data, str) else data)
    if size > MAX_BYTES:
        raise TooLarge(f"The list is larger than {MAX_BYTES // 2**20} MB, which is the limit.")
    if isinstance(data, str):
        return Decoded(data)
    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise _not_text(f"This file is {kind}, not plain text")
    text, notes = _decode_bytes(data)
    text = text.rstrip("\0")
    if _CONTROLS.search(text):
        raise _not_text("This file is not plain text")
    return Decoded(text, notes)


def _decode_bytes(data: bytes) -> Decoded:
    if encoding := _wide_encoding(data):
        return Decoded(data.decode(encoding, "replace"))
    text = data.decode("utf-8", "surrogateescape")
    valid = data.decode("utf-8", "ignore")
    strays = len(text) - len(valid)
    if not strays:
        return Decoded(text)
    if len(valid) - len(valid.encode("ascii", "ignore")) >= strays:
        # Mostly UTF-8, with some lines added in another editor.
        return Decoded(text.translate(_STRAY_BYTES), (_WINDOWS_NOTE,))
    return Decoded(data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace"), (_WINDOWS_NOTE,))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero byte of every space, comma and line end.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) < max(2, len(data) / _LONGEST_WIDE_LINE):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _not_text(reason: str) -> MalformedInput:
    return MalformedInput(f"{reason}: paste the words, or save them as TXT or CSV.")
