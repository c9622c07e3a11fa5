"""Telling that a recipe is not in English, where the lexicon would miss its meat."""

from recipe_search.errors import RecipeSearchError
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.names import respelt
from recipe_search.text.words import TOKEN, fold

# Joining words, spoons, headings and staples that English recipes do not borrow, in the commoner languages.
_FOREIGN = frozenset(
    """
    et de di du une les des avec dans cuillere cuilleres soupe sel poivre oeuf oeufs œuf œufs
    farine sucre beurre lait
    oignon oignons huile gousse gousses ail pincee faire ajouter tranches
    und mit oder zutaten zubereitung salz pfeffer mehl zucker eier milch zwiebel zwiebeln wasser prise etwas
    knoblauch sahne kartoffeln
    los las una para ingredientes cucharada cucharadas cucharadita taza tazas sal pimienta huevo huevos harina
    azucar cebolla cebollas aceite ajo dientes agua gusto patatas
    ingredienti cucchiaio cucchiai sale pepe uova uovo zucchero burro cipolla olio aglio spicchio acqua
    colher colheres xicara xicaras ovos farinha acucar cebola azeite alho leite manteiga
    een het ingredienten zout peper eieren bloem suiker boter melk uien eetlepel theelepel
    och msk tsk smor mjolk agg vetemjol socker skladniki lyzka lyzki maki sol pieprz cebula jajka
    bahan sendok garam gula bawang siung secukupnya malzemeler kasigi bardagi tuz sogan adet
    """.split()  # noqa: SIM905
)
_SAMPLE = 2_000


def check_english(text: str) -> None:
    """Refuse another language. English that is full of typos or of foreign foods passes."""
    tokens = TOKEN.findall(text)
    sample = tokens[:: max(1, len(tokens) // _SAMPLE)]
    words = [
        word
        for word in sample
        if word[0].isalpha() and (len(word) > 2 or word.lower() in _FOREIGN or not word.isascii())
    ]
    if words and _reads_as_foreign(words):
        raise RecipeSearchError(
            "This recipe does not seem to be in English, the only language that can be judged. "
            "Translate it and paste it again."
        )


def _reads_as_foreign(words: list[str]) -> bool:
    known, signs = load_lexicon().known, {fold(word) for word in words} & _FOREIGN
    strange = [
        word
        for word, word_key in zip(words, respelt(words), strict=True)
        if word_key not in known or fold(word) in signs
    ]
    share = len(strange) / len(words)
    if sum(not word.isascii() for word in strange) > 0.3 * len(words) and (len(words) > 3 or share == 1):
        return True
    return (
        (len(signs) > 1 and share > 0.4)
        or (len(signs) > 3 and share > 0.25)
        or (len(words) > 7 and share > 0.7)
    )
