"""Counts a run's events and the screens that it reached."""

from collections import Counter, defaultdict

from gintui.engine.rules import PRESETS
from gintui.play.library import OPPONENTS
from gintui.storage.settings import CHOICES
from gintui.text.i18n import LANGUAGES
from tools.monkey.checks import SaveChecker
from tools.monkey.probe import every_screen


class Coverage:
    def __init__(self):
        self.counts, self.saves = defaultdict(Counter), SaveChecker()

    @property
    def events(self):
        return self.counts["kinds"].total()

    def count(self, heading, name):
        self.counts[heading][name] += 1

    def count_event(self, kind, stage, seen):
        self.count("kinds", kind)
        self.count("stages", stage)
        self.count("screens", "too small" if seen.cramped else seen.screen)
        if not seen.cramped:
            self.count(f"screens in {seen.language}", seen.screen)
        self.count("themes", seen.theme)
        if seen.position:
            self.count("presets", seen.position.preset)
            self.count("opponents", seen.position.opponent)

    def count_endings(self, before, after):
        if before and after and (before.deal, before.first_upcard) == (after.deal, after.first_upcard):
            if after.deal_over and not before.deal_over:
                self.count("played out", "deal")
            if after.match_over and not before.match_over:
                self.count("played out", "resignation" if after.resigned else "match")

    def never_reached(self):
        wanted = {f"screens in {language}": every_screen() for language in LANGUAGES} | {
            "themes": CHOICES["theme"],
            "presets": PRESETS,
            "opponents": OPPONENTS,
            "played out": ("deal", "match", "resignation"),
            "ends": ("quit", "frozen disk", "SIGKILL", "SIGHUP", "hang-up"),
        }
        return [
            f"{name} ({heading})"
            for heading, names in wanted.items()
            for name in sorted(names)
            if not self.counts[heading][name]
        ]

    def __str__(self):
        lines = (
            f"{heading}: " + ", ".join(f"{name} {count}" for name, count in counts.most_common())
            for heading, counts in sorted(self.counts.items())
        )
        return "\n".join((*lines, f"different saves checked: {len(self.saves)}"))
