"""What a method says to serve with the dish, which matters to anyone who cannot eat it."""

from dataclasses import replace

from recipe_search.analysis.analysis import Analysis
from recipe_search.analysis.mentions.unlisted import unlisted_foods
from recipe_search.food.lines.line import Role


def with_suggestions(analysis: Analysis) -> Analysis:
    """The analysis with the foods of "Serve with naan" added as optional ones."""
    method = replace(analysis.recipe, description="", notes="", other_text=())
    suggested = (
        replace(line, mentions=served, set_aside=(), heading=False)
        for line in unlisted_foods(method, analysis.lines, with_talk=True)
        if line.origin == "step"
        and (served := tuple(m._replace(optional=True) for m in line.set_aside if m.role is Role.SERVING))
    )
    return replace(analysis, added=(*analysis.added, *suggested))
