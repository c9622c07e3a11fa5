import io

import docx
import pypdf
import pytest
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from recipe_search.errors import RecipeSearchError

SOUP = ["Leek soup", "Serves 4", "Ingredients", "2 leeks", "100 g bacon", "Method", "Fry it all gently."]
TOAST = ["Cheese toast", "Ingredients", "2 slices bread", "50 g cheddar", "Method", "Grill until brown."]
EXPECTED = [("Leek soup", ("2 leeks", "100 g bacon")), ("Cheese toast", ("2 slices bread", "50 g cheddar"))]


def pdf(*pages, password=None):
    writer = pypdf.PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    for lines in pages:
        page, text = writer.add_blank_page(595, 842), StreamObject()
        text.set_data(
            f"BT /F 12 Tf 14 TL 50 800 Td {' '.join(f'({line}) Tj T*' for line in lines)} ET".encode()
        )
        page[NameObject("/Contents")] = writer._add_object(text)
        page["/Resources"][NameObject("/Font")] = DictionaryObject({NameObject("/F"): font})
    if password:
        writer.encrypt(password)
    writer.write(buffer := io.BytesIO())
    return buffer.getvalue()


def saved(document):
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def dishes(recipes):
    return [(recipe.name, recipe.ingredients) for recipe in recipes]


def test_word_with_styles(one):
    document = docx.Document()
    styles = ["Title", None, "Heading 1", "List Bullet", "List Bullet", "Heading 1", "List Number"]
    for line, style in zip(SOUP, styles, strict=True):
        document.add_paragraph(line, style)
    recipe = one("a.docx", saved(document))
    assert (dishes([recipe]), recipe.steps, recipe.servings) == (EXPECTED[:1], ("Fry it all gently.",), "4")


def test_word_without_styles_and_with_a_table(one):
    document = docx.Document()
    document.add_paragraph("Leek soup\nIngredients")
    for row, cells in zip(document.add_table(2, 2).rows, [("2", "leeks"), ("100 g", "bacon")], strict=True):
        row.cells[0].text, row.cells[1].text = cells
    document.add_paragraph("Method\nFry it all gently.")
    assert dishes([one("a.docx", saved(document))]) == EXPECTED[:1]


def test_a_pdf_over_two_pages(one):
    footer = ["1/2/26, 6:18 AM", "https://example.org/soup 2/2"]
    recipe = one("a.pdf", pdf([*SOUP[:4], "Page 1 of 2"], [*SOUP[4:], *footer]))
    assert (dishes([recipe]), recipe.steps) == (EXPECTED[:1], ("Fry it all gently.",))


def test_a_scanned_page_among_others_is_named(load):
    recipes, (warning,) = load("a.pdf", pdf(SOUP, []))
    assert len(recipes) == 1 and "page 2 has no text" in warning.reason


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", lambda: pdf([]), "probably a scan"),
        ("a.pdf", lambda: pdf(SOUP, password="x"), "password"),
        ("a.pdf", lambda: pdf(SOUP)[:300], "cut short"),
        ("a.docx", lambda: saved(docx.Document()), "no text"),
    ],
)
def test_refusals(load, name, content, cause):
    with pytest.raises(RecipeSearchError, match=cause):
        load(name, content())


def test_a_recipe_on_each_page(load):
    document = docx.Document()
    for line in (*SOUP, *TOAST):
        document.add_paragraph(line)
    assert (
        dishes(load("a.pdf", pdf(SOUP, TOAST))[0]) == dishes(load("a.docx", saved(document))[0]) == EXPECTED
    )
