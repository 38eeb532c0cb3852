"""A pack's system: the rules that it runs at each moment.

A rule is a generator of effects. Each effect is applied to the force as it is yielded, so the next
line sees it. The rules of one moment run in the order in which their module defines them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TypeVar

from crusade.engine.facts import Moment, MomentKind
from crusade.engine.state import Card, Force
from crusade.engine.tables import Scar
from crusade.steps.ask import Ask, NotAllowed
from crusade.steps.battles import Battle, Muster, last_battle
from crusade.steps.handles import Holder
from crusade.steps.verbs import Effects
from warledger.core.names import by_id

Rule = Callable[[Force, Moment, Ask], Effects]
ForceRule = TypeVar("ForceRule", bound=Callable[[Force, Ask], Effects])
UnitRule = TypeVar("UnitRule", bound=Callable[[Force, Card, Ask], Effects])
ScarRule = TypeVar("ScarRule", bound=Callable[[Force, Card, Scar, Ask], Effects])
MusterRule = TypeVar("MusterRule", bound=Callable[[Force, Muster, Ask], Effects])
BattleRule = TypeVar("BattleRule", bound=Callable[[Force, Battle, Ask], Effects])
BattleUnitRule = TypeVar("BattleUnitRule", bound=Callable[[Force, Battle, Card, Ask], Effects])
Outlook = TypeVar("Outlook", bound=Callable[[Holder], Iterator[str]])


class System:
    """Its moments are decorators, and a rule may have several."""

    def __init__(self) -> None:
        self.rules: defaultdict[MomentKind, list[Rule]] = defaultdict(list)
        # The ids of the entries that have a rule of their own.
        self.entries: set[str] = set()
        self.outlooks: list[Callable[[Holder], Iterator[str]]] = []

    def outlook(self, sentences: Outlook) -> Outlook:
        """What comes next, for the force's page. It can read only counters and trackers."""
        self.outlooks.append(sentences)
        return sentences

    def founding(self, rule: ForceRule) -> ForceRule:
        """When a force takes the codex. In mid-season it already has units and battles."""
        self.rules["founding"].append(lambda force, _, ask: rule(force, ask))
        return rule

    def new_unit(self, rule: UnitRule) -> UnitRule:
        return self._for_unit("new-unit", None, rule)

    def unit_removed(self, rule: UnitRule) -> UnitRule:
        return self._for_unit("unit-removed", None, rule)

    def new_rank(self, rank_id: str | None = None) -> Callable[[UnitRule], UnitRule]:
        return lambda rule: self._for_unit("new-rank", rank_id, rule)

    def new_honour(self, entry_id: str) -> Callable[[UnitRule], UnitRule]:
        self.entries.add(entry_id)
        return lambda rule: self._for_unit("new-honour", entry_id, rule)

    def new_scar(self, scar_id: str | None = None) -> Callable[[UnitRule], UnitRule]:
        self.entries.update([scar_id] if scar_id else [])
        return lambda rule: self._for_unit("new-scar", scar_id, rule)

    def each_new_scar(self, rule: ScarRule) -> ScarRule:
        """The rule is told which scar, of one that the unit still has."""

        def run(force: Force, moment: Moment, ask: Ask) -> Effects:
            card = force.cards.get(moment.card) if moment.card else None
            if card and not card.removed and (scar := by_id(card.scars).get(moment.entry)):
                yield from rule(force, card, scar, ask)

        self.rules["new-scar"].append(run)
        return rule

    def purchase(self, requisition_id: str) -> Callable[[ForceRule], ForceRule]:
        """Once it is paid for. Raising `NotAllowed` before the first question stops the sale."""

        def register(rule: ForceRule) -> ForceRule:
            def run(force: Force, moment: Moment, ask: Ask) -> Effects:
                if moment.entry == requisition_id:
                    yield from rule(force, ask)

            self.rules["purchase"].append(run)
            return rule

        self.entries.add(requisition_id)
        return register

    def purchase_for_unit(self, requisition_id: str) -> Callable[[UnitRule], UnitRule]:
        self.entries.add(requisition_id)
        return lambda rule: self._for_unit("purchase", requisition_id, rule)

    def sold_in_a_step(self, requisition_id: str, reason: str) -> None:
        """The shop gives this reason for not selling it. `purchases` offers it in its step."""

        def refuse(force: Force, ask: Ask) -> Effects:
            raise NotAllowed(reason)

        self.purchase(requisition_id)(refuse)

    def spoil(self, spoil_id: str | None = None) -> Callable[[ForceRule], ForceRule]:
        """When the war gives this spoil, or any, outside a battle. Its reward has been paid."""

        def register(rule: ForceRule) -> ForceRule:
            def run(force: Force, moment: Moment, ask: Ask) -> Effects:
                if spoil_id in (None, moment.entry):
                    yield from rule(force, ask)

            self.rules["spoils"].append(run)
            return rule

        return register

    def before_battle(self, rule: MusterRule) -> MusterRule:
        """At the muster, before Agendas are chosen. A battle entered whole has it just before."""

        def run(force: Force, moment: Moment, ask: Ask) -> Effects:
            if moment.battle:
                yield from rule(force, Muster.of(force, force.mustered[moment.battle]), ask)

        self.rules["before-battle"].append(run)
        return rule

    def battle_ends(self, rule: BattleRule) -> BattleRule:
        """Before the paperwork, so that a perk for one battle can change it."""
        return self._for_battle("battle-ends", lambda _: 1, rule)

    def failed_test(self, rule: BattleUnitRule) -> BattleUnitRule:
        """Before the unit pays for it, and before it gains the battle's XP."""

        def run(force: Force, moment: Moment, ask: Ask) -> Effects:
            battle = last_battle(force)
            if battle and moment.card and moment.card not in force.spared:
                yield from rule(force, battle, force.cards[moment.card], ask)

        self.rules["failed-test"].append(run)
        return rule

    def after_battle(self, rule: BattleRule) -> BattleRule:
        return self._for_battle("after-battle", lambda _: 1, rule)

    def agenda(self, agenda_id: str) -> Callable[[BattleRule], BattleRule]:
        """After a battle for which it was chosen."""
        return self._for_entry(agenda_id, lambda battle: agenda_id in battle.agendas)

    def blessing(self, blessing_id: str) -> Callable[[BattleRule], BattleRule]:
        return self._for_entry(blessing_id, lambda battle: blessing_id in battle.blessings)

    def victor_bonus(self, mission_id: str) -> Callable[[BattleRule], BattleRule]:
        """After that mission, once for each time that its bonus is paid."""

        def times(battle: Battle) -> int:
            return battle.fought.victor_bonuses if battle.mission == mission_id else 0

        return self._for_entry(mission_id, times)

    def victory(self, mission_id: str) -> Callable[[BattleRule], BattleRule]:
        """The same, but once in all, so that a fact is asked once. It multiplies what it pays."""

        def is_paid(battle: Battle) -> bool:
            return battle.mission == mission_id and battle.fought.victor_bonuses > 0

        return self._for_entry(mission_id, is_paid)

    def bearer(self, entry_id: str) -> Callable[[BattleUnitRule], BattleUnitRule]:
        """After a battle, for each unit of the army that has this honour or scar."""

        def register(rule: BattleUnitRule) -> BattleUnitRule:
            def for_each(force: Force, battle: Battle, ask: Ask) -> Effects:
                for card in battle.bearers(entry_id):
                    yield from rule(force, battle, card, ask)

            self.after_battle(for_each)
            return rule

        self.entries.add(entry_id)
        return register

    def _for_entry(
        self, entry_id: str, times: Callable[[Battle], int]
    ) -> Callable[[BattleRule], BattleRule]:
        self.entries.add(entry_id)
        return lambda rule: self._for_battle("after-battle", times, rule)

    def _for_battle(
        self, kind: MomentKind, times: Callable[[Battle], int], rule: BattleRule
    ) -> BattleRule:
        def run(force: Force, _: Moment, ask: Ask) -> Effects:
            if battle := last_battle(force):
                for _time in range(times(battle)):
                    yield from rule(force, battle, ask)

        self.rules[kind].append(run)
        return rule

    def _for_unit(self, kind: MomentKind, entry_id: str | None, rule: UnitRule) -> UnitRule:
        def run(force: Force, moment: Moment, ask: Ask) -> Effects:
            card = force.cards.get(moment.card) if moment.card else None
            is_too_late = card and card.removed and kind != "unit-removed"
            if card and entry_id in (None, moment.entry) and not is_too_late:
                yield from rule(force, card, ask)

        self.rules[kind].append(run)
        return rule
