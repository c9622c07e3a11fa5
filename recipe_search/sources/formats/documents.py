"""Word documents, and PDFs that have text. Both are turned into text, and read as such."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from recipe_search.limits import PDF_PAGES, TEXT_BYTES
from recipe_search.sources.formats.markdown import read_text
from recipe_search.sources.problem import UnreadableError
from recipe_search.sources.records.columns import Columns
from recipe_search.sources.source import Found, Source, megabytes

_MARKUP = re.compile(r"[\\`*_<>\[\]#|]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# A page's number, and the date and address that a browser prints around it.
_MARGIN = re.compile(
    r"(?i)(?:page )?\d+(?: ?(?:of|/) ?\d+)?|\w+://\S+ \d+ ?/ ?\d+|[\d/.-]{6,10},? \d\d?:\d\d(?:\s[AP]M)?"
)


def as_markdown(text: str) -> str:
    """Text that Markdown will show as it is."""
    return _MARKUP.sub(r"\\\g<0>", text)


def read_word(source: Source, columns: Columns) -> Found:
    import docx

    try:
        document = docx.Document(source.stream)
        styles = {style.style_id: style.name or "" for style in document.styles}
        text = "\n\n".join(_word_blocks(document.element.body, styles))
    except Exception:  # python-docx passes on whatever its zip and XML parsers raise
        raise UnreadableError("the document is damaged. Save it again.") from None
    if not text.strip():
        raise UnreadableError("it has no text. If it holds a picture of a recipe, type the recipe out.")
    yield from read_text(source.converted(text, ".md"), columns)


def _word_blocks(body: Any, styles: dict[str, str]) -> Iterator[str]:
    """Every paragraph, in tables and text boxes too. A row of short cells, "200 g | flour", is one line."""
    has_title = "Title" in {styles.get(style) for style in body.xpath(".//w:pStyle/@w:val")}
    done = set(body.xpath(".//*[local-name()='Fallback']//w:p"))  # a second copy of each text box
    for paragraph in body.xpath(".//w:p"):
        if paragraph in done:
            continue
        row = paragraph.xpath("parent::w:tc/parent::w:tr/w:tc/w:p")
        if 1 < len(row) == len(paragraph.xpath("parent::w:tc/parent::w:tr/w:tc")):
            done.update(row)
            cells = [text for cell in row if (text := as_markdown(_text_of(cell)))]
            is_one_line = not any("\n" in cell for cell in cells)
            yield from [f"- {' '.join(cells)}"] if is_one_line and cells else cells
        elif text := as_markdown(_text_of(paragraph)):
            style = styles.get(paragraph.style, "")
            if heading := re.fullmatch(r"(?i)title|heading (\d)", style):
                level = int(heading[1]) + has_title if heading[1] else 1
                yield f"{'#' * min(level, 6)} {' '.join(text.split())}"
            elif style.startswith("List") or paragraph.xpath("w:pPr/w:numPr"):
                yield f"{'1.' if 'Number' in style else '-'} {' '.join(text.split())}"
            else:
                yield text


def _text_of(paragraph: Any) -> str:
    """With tracked insertions and the text of form fields, which python-docx leaves out."""
    runs = (run for run in paragraph.xpath(".//w:r") if next(run.iterancestors(paragraph.tag)) is paragraph)
    return "".join(run.text for run in runs).replace("\t", " ").strip()


def read_pdf(source: Source, columns: Columns) -> Found:
    pages = _pdf_pages(source)
    blank = [str(number) for number, text in enumerate(pages, 1) if not text]
    if len(blank) == len(pages):
        raise UnreadableError(
            "it has no text, so it is probably a scan. Run it through text recognition (OCR), or type it out."
        )
    if blank:
        named = ", ".join(blank[:10]) + (", …" if len(blank) > 10 else "")
        yield source.problem(
            f"page {named} has no text. If it is a scan, whatever is on it was not read.", skipped=False
        )
    yield from read_text(source.converted("\n\n".join(pages), ".txt"), columns)


def _without_margins(text: str) -> str:
    """A page's text, with "ﬁ" as two letters."""
    lines = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text).strip().split("\n")
    edges = (0, len(lines) - 2, len(lines) - 1)
    return "\n".join(line for at, line in enumerate(lines) if at not in edges or not _MARGIN.fullmatch(line))


def _pdf_pages(source: Source) -> list[str]:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.ERROR)  # it logs each oddity that it copes with
    texts: list[str] = []
    try:
        pages = pypdf.PdfReader(source.stream).pages
        if len(pages) > PDF_PAGES:
            raise UnreadableError(f"it has more than the limit of {PDF_PAGES:,} pages. Split it.")
        for page in pages:
            texts.append(_without_margins(page.extract_text()))
            if sum(map(len, texts)) > TEXT_BYTES:
                raise UnreadableError(f"its text passes the limit of {megabytes(TEXT_BYTES)}. Split it.")
    except UnreadableError:
        raise
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise UnreadableError("it is locked with a password. Save a copy without one.") from None
    except Exception:  # pypdf raises errors of many kinds on a damaged file
        raise UnreadableError("the PDF is damaged or cut short. Export or download it again.") from None
    return texts
