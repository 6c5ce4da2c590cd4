"""An editor for each rule key, which says what the choice does."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from gintui.engine.cards import normalize_width
from gintui.engine.errors import RulesError
from gintui.engine.rules import RULE_KEYS, OrNone, Rules, house_rules, rule_values
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong, say
from gintui.text.rule_names import key_effect, key_name, preset_name, value_name
from gintui.ui.drawing.pages import RULE, Cell, Line, Page, Weight, paragraph
from gintui.ui.input import controls
from gintui.ui.input.controls import Action, Control
from gintui.ui.toolkit.dialogs import ask_text
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu_screen import cycled
from gintui.ui.toolkit.page_screen import RowsScreen

_KEYS = tuple(RULE_KEYS)
_USUAL_BIG_GIN = Rules("modern").big_gin_bonus


class HouseRulesScreen(RowsScreen):
    CONTROLS = (*RowsScreen.CONTROLS, controls.SIDEWAYS, controls.RESET)
    WIDEST = 56

    def __init__(self, rules: Rules, keep: Callable[[Rules], None]) -> None:
        super().__init__(len(_KEYS), chosen=0)
        self._rules, self._keep = rules, keep

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def _key(self) -> str:
        return _KEYS[self.chosen]

    @property
    def _numbers(self) -> range | None:
        allowed = RULE_KEYS[self._key][1]
        numbers = allowed.numbers if isinstance(allowed, OrNone) else allowed
        return numbers if isinstance(numbers, range) else None

    def heading(self) -> Heading:
        return [((Strong(_("House rules")), f" · {preset_name(self._rules.preset)}"), ())]

    def footer_keys(self) -> Sequence[Control]:
        return (
            controls.UP_DOWN,
            replace(controls.SIDEWAYS, drop_priority=0),
            *([replace(controls.CONFIRM, label=N_("Type"), drop_priority=1)] if self._numbers else []),
            *([controls.RESET] if self._key in house_rules(self._rules) else []),
            controls.BACK.with_label(N_("Done")),
        )

    def page(self, width: int) -> Page:
        changed, lines = house_rules(self._rules), []
        for row, (key, value) in enumerate(rule_values(self._rules).items()):
            cells = [
                Cell((key_name(key), Strong(" *" * (key in changed)))),
                Cell(("◂",), 2, "right", Weight.DIM, Action("decrease", row)),
                Cell((Strong(value_name(value)) if key in changed else value_name(value),), 14, "centre"),
                Cell(("▸",), 2, "left", Weight.DIM, Action("increase", row)),
            ]
            lines.append(Line(cells, row))
        effect = paragraph((key_effect(self._rules, self._key),), width, 3 if width > 50 else 4)
        return Page(lines, foot=[RULE, *effect], chosen=range(self.chosen, self.chosen + 1))

    async def typed(self, key: str, text: str) -> bool:
        starts_a_number = text.isdecimal() and bool(self._numbers)
        if starts_a_number:
            self._ask_for_number(text)
        return starts_a_number

    def action_decrease(self, row: int) -> None:
        self.chosen = row
        self.action_sideways(-1)

    def action_increase(self, row: int) -> None:
        self.chosen = row
        self.action_sideways(1)

    def action_sideways(self, step: int) -> None:
        value, allowed, numbers = getattr(self._rules, self._key), RULE_KEYS[self._key][1], self._numbers
        if isinstance(allowed, tuple):
            self._set(cycled(allowed, value, step))
        elif numbers is None:
            self._set(not value)
        elif value is None or (isinstance(allowed, OrNone) and value + step < 0):
            self._set(_USUAL_BIG_GIN if step > 0 else None)
        else:
            self._set(_next_number(value, step, numbers))

    def action_confirm(self) -> None:
        if self._numbers:
            self._ask_for_number("")
        else:
            self.action_sideways(1)

    def action_reset(self) -> None:
        self._set(getattr(Rules(self._rules.preset), self._key))

    def _set(self, value: object) -> None:
        try:
            self._rules = Rules(self._rules.preset, **(rule_values(self._rules) | {self._key: value}))
        except RulesError as error:
            raise RulesError(error.template, **(error.values | {"key": key_name(self._key)})) from None
        self._keep(self._rules)

    def _ask_for_number(self, begun: str) -> None:
        async def accept(text: str) -> None:
            typed = normalize_width(text).strip()
            if typed or may_be_off:
                self._set(int(typed) if typed.removeprefix("-").isdecimal() else typed or None)

        assert self._numbers
        may_be_off = isinstance(RULE_KEYS[self._key][1], OrNone)
        note = _("From {low} to {high}, or empty for none.") if may_be_off else _("From {low} to {high}.")
        limits = say(note, low=self._numbers[0], high=self._numbers[-1])
        ask_text(self, key_name(self._key), limits, accept, begun)


def _next_number(value: int, step: int, numbers: range) -> int:
    """By fives in a long range. A step past either end is returned as it is, so that the limit is named."""
    stride = 5 if len(numbers) > 20 else 1
    rounded = (value // stride + 1) * stride if step > 0 else (value - 1) // stride * stride
    return rounded if rounded in numbers else value + step if value + step not in numbers else numbers[0]
