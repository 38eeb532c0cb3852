"""The fifteen Strategic Goals. Each rule gives the changes of level that its goal has earned."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from crusade.engine.tables.wars import Explained, Goal
from crusade.engine.war.alliances import Alliance, BookWar
from crusade.packs.wars.nachmund_gauntlet.sites import SAP, Shift, Site, shift_levels

# The goal that is resolved after all the others.
LAST = "counter-strategies"


@dataclass
class Attempt:
    """One alliance's goal, when its turn comes."""

    war: BookWar
    sites: Sequence[Site]
    alliance: Alliance
    goal: Goal

    def resolve(self) -> None:
        war = self.war
        war.explain(f"The goal of the {self.alliance} is {self.goal.name}. {self.goal.effect}")
        shifts = RULES[self.goal.id](self)
        if shifts is None:
            war.explain(f"The {self.alliance} did not meet it.")
        elif shifts:
            war.explain(f"The {self.alliance} met it.")
            shift_levels(war, shifts, self.goal.name)
        elif any(chosen.answer is None for chosen in war.phase.choices):
            war.explain(f"The {self.alliance} met it. The count waits for a choice.")
        else:
            war.explain(f"The {self.alliance} met it, but no site qualifies for its reward.")

    @property
    def rivals(self) -> list[Alliance]:
        return self.war.rivals_of(self.alliance)

    def where(self, *tests: Callable[[Site], bool]) -> list[Site]:
        return [site for site in self.sites if all(test(site) for test in tests)]

    def are_enough(self, sites: Sequence[Site]) -> bool:
        return len(sites) >= self.goal.numbers.get("sites", 1)

    # What can be asked of a site.

    def sap(self, site: Site) -> int:
        return site.sap(self.alliance)

    def rival_sap(self, site: Site) -> list[int]:
        return [site.sap(rival) for rival in self.rivals]

    def level(self, site: Site) -> int:
        return site.level(self.alliance)

    def rival_levels(self, site: Site) -> list[int]:
        return [site.level(rival) for rival in self.rivals]

    def has_sap(self, site: Site) -> bool:
        return self.sap(site) > 0

    def has_sap_for_each_player(self, site: Site) -> bool:
        return self.has_sap(site) and self.sap(site) >= len(self.alliance.members)

    def beats_a_rival(self, site: Site) -> bool:
        return any(self.sap(site) > theirs for theirs in self.rival_sap(site))

    def beats_each_rival(self, site: Site) -> bool:
        return all(self.sap(site) > theirs for theirs in self.rival_sap(site))

    def has_reached(self, stage: str) -> Callable[[Site], bool]:
        return lambda site: self.level(site) >= self.war.rules.numbers[stage]

    def a_rival_has_reached(self, stage: str) -> Callable[[Site], bool]:
        least = self.war.rules.numbers[stage]
        return lambda site: any(level >= least for level in self.rival_levels(site))

    def is_a_foothold(self, level: int) -> bool:
        numbers = self.war.rules.numbers
        return numbers["foothold"] <= level < numbers["securing"]

    # Choices and rewards.

    def select(self, name: str, question: str, sites: Sequence[Site], count: int = 1) -> list[Site]:
        """Empty if there are too few sites, or if the choice has not been made."""
        groups = {}
        options = []
        for group in combinations(sites, count):
            option = Explained(
                id="-and-".join(site.id for site in group),
                name=" and ".join(site.name for site in group),
                effect=" ".join(self._levels_in_words(site) for site in group),
            )
            groups[option.id] = list(group)
            options.append(option)
        label = f"{self.goal.name}, for the {self.alliance}: {question}"
        selected = self.war.choose(f"{self.alliance.id}-{name}", label, options)
        return groups[selected] if selected else []

    def _levels_in_words(self, site: Site) -> str:
        levels = ", ".join(f"{alliance} {site.level(alliance)}" for alliance in self.war.alliances)
        return f"{self.war.rules.score[site.level_score].name}: {levels}."

    def gain(self, sites: Iterable[Site]) -> list[Shift]:
        return [Shift(self.alliance, site, self.goal.numbers["gain"]) for site in sites]

    def lose(self, sites: Iterable[Site]) -> list[Shift]:
        return [Shift(self.alliance, site, -self.goal.numbers["loss"]) for site in sites]

    def set_rivals_back(self, sites: Sequence[Site]) -> list[Shift]:
        loss = self.goal.numbers["loss"]
        selected = self.select("site", "where do their rivals lose a level?", sites)
        return [Shift(rival, site, -loss) for site in selected for rival in self.rivals]

    def gain_at_one(self, sites: Sequence[Site]) -> list[Shift]:
        return self.gain(self.select("site", "where does their level rise?", sites))

    def trade(self, sites: Sequence[Site]) -> list[Shift]:
        """Lose levels at as many of these as the goal says, and gain at one other site."""
        count = self.goal.numbers.get("sites", 1)
        given_up = self.select("loss", "where does their level fall?", sites, count)
        if not given_up:
            return []
        others = self.where(lambda site: site not in given_up)
        return self.lose(given_up) + self.gain_at_one(others)


# None is a goal that was not met.
Reward = list[Shift] | None


def counter_strategies(attempt: Attempt) -> Reward:
    gained = attempt.alliance.scores[SAP]
    if not any(gained > rival.scores[SAP] for rival in attempt.rivals):
        return None
    return attempt.gain(attempt.where(lambda site: not site.risen.isdisjoint(attempt.rivals)))


def bloody_winnings(attempt: Attempt) -> Reward:
    if not attempt.are_enough(attempt.where(attempt.beats_a_rival)):
        return None
    own = attempt.where(lambda site: attempt.is_a_foothold(attempt.level(site)))
    theirs = attempt.where(lambda site: any(map(attempt.is_a_foothold, attempt.rival_levels(site))))
    first = attempt.select("own-foothold", "at which of their footholds do they gain?", own)
    second = attempt.select("rival-foothold", "at which rival foothold do they gain?", theirs)
    return attempt.gain(first + second)


def unopposed_gains(attempt: Attempt) -> Reward:
    if not attempt.where(attempt.has_sap, lambda site: not all(attempt.rival_sap(site))):
        return None
    unopposed = attempt.where(attempt.has_sap, lambda site: not any(attempt.rival_levels(site)))
    return attempt.gain(unopposed)


def decisive_first_strike(attempt: Attempt) -> Reward:
    sites = attempt.where(lambda site: attempt.sap(site) > sum(attempt.rival_sap(site)))
    return attempt.gain_at_one(sites) if sites else None


def recon_in_force(attempt: Attempt) -> Reward:
    if not all(map(attempt.has_sap, attempt.sites)):
        return None
    return attempt.gain(attempt.where(lambda site: attempt.level(site) == 0))


def consolidate_position(attempt: Attempt) -> Reward:
    sites = attempt.where(attempt.has_reached("securing"), attempt.beats_a_rival)
    if not attempt.are_enough(sites):
        return None
    count = attempt.goal.numbers["sites"]
    return attempt.gain(attempt.select("sites", "where do their levels rise?", sites, count))


def wrest_control(attempt: Attempt) -> Reward:
    def beats_its_controller(site: Site) -> bool:
        return site.controller is not None and attempt.sap(site) > site.sap(site.controller)

    sites = attempt.where(beats_its_controller)
    return attempt.gain_at_one(sites) if sites else None


def daring_raids(attempt: Attempt) -> Reward:
    if not attempt.are_enough(attempt.where(attempt.has_sap_for_each_player)):
        return None
    return attempt.gain(attempt.where(attempt.a_rival_has_reached("foothold")))


def raid_supply_lines(attempt: Attempt) -> Reward:
    sites = attempt.where(attempt.beats_each_rival, lambda site: attempt.alliance not in site.risen)
    return attempt.set_rivals_back(sites) if sites else None


def shifting_priorities(attempt: Attempt) -> Reward:
    sites = attempt.where(attempt.has_reached("foothold"), attempt.has_sap_for_each_player)
    return attempt.trade(sites) if attempt.are_enough(sites) else None


def reinforce_defences(attempt: Attempt) -> Reward:
    fortified = attempt.where(attempt.has_reached("fortified"))
    if not (fortified and all(map(attempt.beats_a_rival, fortified))):
        return None
    return attempt.gain(fortified)


def raze_defences(attempt: Attempt) -> Reward:
    sites = attempt.where(attempt.a_rival_has_reached("fortified"), attempt.beats_each_rival)
    return attempt.set_rivals_back(sites) if sites else None


def cunning_feint(attempt: Attempt) -> Reward:
    def is_left_to_every_rival(site: Site) -> bool:
        return not attempt.has_sap(site) and all(attempt.rival_sap(site))

    sites = attempt.where(attempt.has_reached("foothold"), is_left_to_every_rival)
    return attempt.trade(sites) if sites else None


def strategic_gambit(attempt: Attempt) -> Reward:
    sites = attempt.where(attempt.beats_each_rival)
    if not attempt.are_enough(sites):
        return None
    given_up = attempt.select("loss", "where does their level fall?", sites)
    if not given_up:
        return []
    return attempt.lose(given_up) + attempt.gain(attempt.where(lambda site: site not in given_up))


def tip_the_scales(attempt: Attempt) -> Reward:
    if not attempt.where(attempt.beats_a_rival):
        return None
    balanced = attempt.where(lambda site: attempt.level(site) in attempt.rival_levels(site))
    return attempt.gain(balanced)


RULES: dict[str, Callable[[Attempt], Reward]] = {
    "counter-strategies": counter_strategies,
    "bloody-winnings": bloody_winnings,
    "unopposed-gains": unopposed_gains,
    "decisive-first-strike": decisive_first_strike,
    "recon-in-force": recon_in_force,
    "consolidate-position": consolidate_position,
    "wrest-control": wrest_control,
    "daring-raids": daring_raids,
    "raid-supply-lines": raid_supply_lines,
    "shifting-priorities": shifting_priorities,
    "reinforce-defences": reinforce_defences,
    "raze-defences": raze_defences,
    "cunning-feint": cunning_feint,
    "strategic-gambit": strategic_gambit,
    "tip-the-scales": tip_the_scales,
}
