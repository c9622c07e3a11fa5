"""Choosing what to do about each food that stands in a diet's way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from recipe_search.analysis.analysis import Analysis
from recipe_search.analysis.diets import Breach, Finding, Presence, diet_findings, presence
from recipe_search.food.diets import Diet, is_flesh, rules_out_flesh
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.line import Line
from recipe_search.food.lines.read import read_line
from recipe_search.food.swaps import Option
from recipe_search.kitchen.adapting.jobs import Dish, Use
from recipe_search.kitchen.adapting.lines import Draft, chosen, replaced, stands_alone, unchanged
from recipe_search.kitchen.diet_evidence import finding_evidence

_NEVER_LEFT_OUT = ("protein", "grain", "fat", "dairy", "drink", "sweetener")


@dataclass(frozen=True, slots=True)
class Fix:
    """What is done about one food."""

    use: Use
    draft: Draft | None
    """The line that takes its place, which may be empty. None if there is no honest one."""
    reason: str
    renames: bool = False
    """The method has to call the food something else."""

    @property
    def refuses(self) -> bool:
        """Whether the food is the dish, so that nothing else is worth changing."""
        swap = self.use.swap
        is_the_dish = self.use.is_in_title or (swap is not None and swap.is_the_dish)
        return self.draft is None and self.use.mention.in_dish and is_the_dish


def obstacles(analysis: Analysis, diets: Sequence[Diet]) -> dict[Line, tuple[Finding, Diet]]:
    """The first finding of each line that has any. Meat comes first, since other rules hang on it."""
    found = [(finding, diet) for diet in diets for finding in diet_findings(analysis, diet)]
    found.sort(key=lambda item: _rank(item[0]))
    gravest: dict[Line, tuple[Finding, Diet]] = {}
    for finding, diet in found:
        if finding.line.text != analysis.recipe.name or finding.line.origin != "title":
            gravest.setdefault(finding.line, (finding, diet))
    return dict(sorted(gravest.items(), key=lambda item: not is_flesh(item[1][0].mention.food)))


def _rank(finding: Finding) -> tuple[int, bool, int, bool]:
    """The last food of a clause is what is bought: "pork gelatine" is replaced as gelatine."""
    mention = finding.mention
    return mention.clause, mention.food.vague, -mention.start, finding.breach is Breach.HIDDEN


class Chooser:
    """Finds replacements for the foods of one recipe, each judged beside those before it."""

    def __init__(self, analysis: Analysis, diets: Sequence[Diet]) -> None:
        self._dish, self._diets, self._now = Dish(analysis), diets, analysis

    def fixes(self) -> Iterator[Fix]:
        """One for each line that stands in the way."""
        for line in obstacles(self._now, self._diets):
            if obstacle := obstacles(self._now, self._diets).get(line):
                fix = self._fix(*obstacle)
                if fix.draft:
                    self._now = self._with(line, read_line(fix.draft.text))
                yield fix

    def _fix(self, finding: Finding, diet: Diet) -> Fix:
        line, mention = finding.line, finding.mention
        use, why = Use(self._dish, line, mention), finding_evidence(finding, diet).reason
        for draft, how, renames in self._drafts(use, finding, diet):
            if not draft.text:
                return Fix(use, draft, f"{why} {how}", True)
            if fitting := self._fitting(line, mention.food.name, draft):
                if renames and fitting.name.lower() == line.words(mention).lower():
                    fitting = replace(fitting, name=" ".join((*fitting.labels, fitting.name)))
                return Fix(use, fitting, f"{why} {how}".strip(), renames)
        job = f"Here it {use.swap.job}, and " if use.swap else "Here "
        return Fix(use, None, f"{why} {job}nothing that fits would honestly take its place.")

    def _drafts(self, use: Use, finding: Finding, diet: Diet) -> Iterator[tuple[Draft, str, bool]]:
        """What to try, the least change first, each with its reason and whether the food is renamed."""
        line, mention, rule, swap = use.line, use.mention, finding.rule, use.swap
        if finding.instead and stands_alone(line, mention):
            yield chosen(line, finding.instead), "", True
        is_doubt = finding.breach is Breach.HIDDEN or (
            not rule and presence(mention.contents, diet.excludes) is Presence.POSSIBLE
        )
        hidden = load_lexicon().foods.get(swap.for_doubts) if swap else None
        is_better_swapped = (
            hidden and not hidden.lineage.isdisjoint(diet.excludes) and hidden.name in mention.contents.may
        )
        if (is_doubt and not is_better_swapped) or (rule and rule.raw and rule.ask_for):
            if as_it_is := unchanged(line, mention):
                yield as_it_is, "", False
            yield replaced(use, Option("{name}")), "", False
        later = [m for m in line.mentions if m.clause == mention.clause and m.start >= mention.end]
        if later and not any(presence(m.contents, diet.excludes) or m.food.vague for m in later):
            start, end = line.span(mention)[0], line.span(later[0])[0]  # "Walnut bread" becomes bread.
            yield Draft(line.text[:start] + line.text[end:], "", start), "Use a plain kind.", False
        for option in swap.options if swap else ():
            draft = replaced(use, option, swap.piece if swap else 0) if option.line else self._without(use)
            if draft:
                how = f"{draft.name} does the same" if option.line else "the dish does without"
                yield draft, f"Here it {swap.job if swap else ''}, and {how}.", True
        if swap and swap.is_the_dish:
            return
        if not rule and _is_sold_without(finding, diet):
            yield replaced(use, Option("{name}")), "Use a kind that is made without.", True
        is_minor = mention.food.group not in _NEVER_LEFT_OUT and not use.is_in_title and not use.shows("bulk")
        if (mention.optional or use.shows("garnish") or is_minor) and (draft := self._without(use)):
            yield draft, "The dish does without.", True

    def _without(self, use: Use) -> Draft | None:
        return Draft("", "") if stands_alone(use.line, use.mention) and use.line in self._now.lines else None

    def _fitting(self, old: Line, food: str, draft: Draft) -> Draft | None:
        """The draft if it brings in nothing that is ruled out, with the label words that settle any doubt."""
        others = {m.food for m in old.mentions if m.food.name != food and not stands_alone(old, m)}
        asked: set[str] = set()
        while True:
            line = read_line(draft.text)
            if old not in self._now.lines:  # In a sentence, only the new food is judged.
                end = draft.at + len(" ".join((*draft.labels, draft.name)))
                own = (m for m in line.mentions if draft.at < line.span(m)[1] and line.span(m)[0] < end)
                line = replace(line, mentions=tuple(own))
            trial = self._with(old, line)
            found = [
                (finding, diet)
                for diet in self._diets
                for finding in diet_findings(trial, diet)
                if finding.line is line and finding.mention.food not in others
            ]
            if not found:
                return draft
            words = [_label_for(finding, diet, finding.mention.food.name == food) for finding, diet in found]
            if not all(words) or not (fresh := [word for word in words if word not in asked]):
                return None
            asked.add(fresh[0])
            draft = draft.labelled(fresh[0])

    def _with(self, old: Line, new: Line) -> Analysis:
        now = self._now
        return replace(
            now,
            lines=tuple(new if line == old else line for line in now.lines),
            added=tuple(new if line == old else line for line in now.added),
        )


def _is_sold_without(finding: Finding, diet: Diet) -> bool:
    """Whether it is made without what is ruled out: egg-free brioche, but no nut-free almond milk."""
    if not finding.mention.food.lineage.isdisjoint(diet.excludes):
        return False
    foods = (load_lexicon().find(word) for word in finding.line.words(finding.mention).split())
    return (rules_out_flesh(diet.excludes) and not diet.certified) or not any(
        food and food.lineage & diet.excludes for food in foods
    )


def _label_for(finding: Finding, diet: Diet, is_same_food: bool) -> str:
    """The word on a label that settles a finding; empty if no label can."""
    rule = finding.rule
    if rule is None:
        is_doubt = presence(finding.mention.contents, diet.excludes) is Presence.POSSIBLE
        is_worth_seeking = is_same_food or rules_out_flesh(diet.excludes)
        return diet.claim if is_doubt or (is_worth_seeking and _is_sold_without(finding, diet)) else ""
    is_hidden = presence(finding.mention.contents, rule.has) is Presence.POSSIBLE
    if rule.beside and not is_hidden:
        return ""
    return rule.ask_for or (diet.claim if rule.on_label or rule.says or is_hidden else "")
