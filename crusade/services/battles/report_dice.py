"""The dice of a report: each destroyed unit's Out of Action test, and the scar for a failure.

Nobody can fish for a better roll. A report is first checked as if every test had failed, and only
then are the dice rolled, so a refusal never depends on a roll. A roll is stored, and a report that
is sent again finds the same one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from uuid import UUID

from crusade.engine import facts, out_of_action
from crusade.engine.state import Card, Force
from crusade.services.honours import SCAR_ROLL
from crusade.services.ledger import Writer
from warledger.core.facts import Problem, Refused
from warledger.ledger import dice

TEST_ROLL = "out-of-action"
WORST_ROLL = 1


class UnitInput(facts.UnitReport):
    """A unit's part in a battle. Without a `roll`, the app rolls any test that is due."""

    roll: facts.Die | None = None


@dataclass(frozen=True)
class HalfInput:
    """A half whose dice are not settled yet, so that its units are `UnitInput`s."""

    half: facts.HalfReported
    # The force as it went into the battle.
    force: Force
    summary: str = ""
    # None is the end of the story.
    place: float | None = None
    # The version that this one corrects.
    stored: facts.HalfReported | None = None


class MissingDice(Enum):
    """What to do about a die that is neither typed nor already rolled."""

    LEAVE = auto()
    ASSUME_THE_WORST = auto()
    ROLL = auto()


def stage(writer: Writer, halves: Sequence[HalfInput]) -> None:
    """Stage the halves with their dice. A dry run rolls nothing, and leaves those tests untaken."""
    if writer.options.dry_run:
        _stage_with(writer, halves, MissingDice.LEAVE)
        return

    if any(unit.destroyed for half_input in halves for unit in half_input.half.units):
        _stage_with(writer, halves, MissingDice.ASSUME_THE_WORST)
        # The packs' steps bear on what is allowed, but must not be kept for dice that are assumed.
        trial = writer.fork()
        trial.work_out(trial)
        trial.check()
    _stage_with(writer, halves, MissingDice.ROLL)
    for half_input in halves:
        card_ids = [unit.card for unit in half_input.half.units]
        dice.spend(card_ids, [TEST_ROLL, SCAR_ROLL], half_input.half.battle)


def tests_rolled(card_ids: Sequence[UUID], battle_id: UUID) -> dict[UUID, int]:
    """The Out of Action dice that the app has already rolled for these cards."""
    rolled = dice.already_rolled(card_ids, battle_id)
    return {
        card_id: rolls[0] for (card_id, purpose), rolls in rolled.items() if purpose == TEST_ROLL
    }


def roll_stands(card: Card, roll: int) -> Problem:
    """The refusal of a typed die, for a test that the app has rolled."""
    message = f"The app has already rolled a {roll} for {card.name}. That roll is final."
    return Problem("roll-stands", message)


def _stage_with(writer: Writer, halves: Sequence[HalfInput], missing: MissingDice) -> None:
    for half_input in halves:
        half = half_input.half
        destroyed = [unit.card for unit in half.units if unit.destroyed]
        half_dice = _HalfDice(writer, half_input, tests_rolled(destroyed, half.battle), missing)
        units = tuple(half_dice.settle(unit) for unit in half.units)
        writer.write(half.model_copy(update={"units": units}), half_input.summary, half_input.place)


@dataclass(frozen=True)
class _HalfDice:
    """Finds each die of one half: in the version that it corrects, as typed, or from the app."""

    writer: Writer
    half_input: HalfInput
    already_rolled: dict[UUID, int]
    missing: MissingDice

    def settle(self, unit: facts.UnitReport) -> facts.UnitReport:
        report = facts.UnitReport(**unit.model_dump(exclude={"roll", "test", "consequence"}))
        card = self.half_input.force.cards.get(unit.card)
        if not (card and card.progresses and unit.destroyed):
            return report

        stored = self._stored_report(card)
        typed = unit.roll if isinstance(unit, UnitInput) else None
        test = self._test(card, typed, stored.test)
        consequence = None
        if test and not test.passed:
            consequence = self._consequence(card, unit.consequence, stored.consequence)
        return report.model_copy(update={"test": test, "consequence": consequence})

    def _stored_report(self, card: Card) -> facts.UnitReport:
        """The unit in the version that is being corrected. It is blank if there is none."""
        stored = self.half_input.stored
        units = stored.units if stored else ()
        blank = facts.UnitReport(card=card.id)
        return next((unit for unit in units if unit.card == card.id), blank)

    def _test(
        self, card: Card, typed: int | None, stored: facts.OutOfActionTest | None
    ) -> facts.OutOfActionTest | None:
        rolled = self.already_rolled.get(card.id)
        if stored and typed in (None, stored.roll):
            return self._test_on(card, stored.roll, by_app=stored.by_app)
        if typed and typed != rolled:
            self._require_typed_dice_allowed(card, rolled)
            return self._test_on(card, typed, by_app=False)
        if rolls := self._app_rolls(card, TEST_ROLL):
            return self._test_on(card, next(rolls), by_app=True)
        if rolled:
            return self._test_on(card, rolled, by_app=True)
        if self.missing is MissingDice.ASSUME_THE_WORST:
            return self._test_on(card, WORST_ROLL, by_app=True)
        return None

    def _consequence(
        self, card: Card, choice: facts.Consequence | None, stored: facts.Consequence | None
    ) -> facts.Consequence | None:
        if not isinstance(choice, facts.BattleScar):
            return choice or stored
        if isinstance(stored, facts.BattleScar) and _is_same_scar(choice, stored):
            return stored
        if choice.roll:
            self._require_typed_dice_allowed(card)
        force = self.half_input.force
        open_scars = out_of_action.possible_costs(force, card).scars
        rolls = self._app_rolls(card, SCAR_ROLL)
        return out_of_action.name_scar(force.rules, choice, open_scars, rolls)

    def _app_rolls(self, card: Card, purpose: str) -> Iterator[int] | None:
        if self.missing is not MissingDice.ROLL:
            return None
        return dice.rolls(self.writer.campaign, card.id, purpose, self.half_input.half.battle)

    def _require_typed_dice_allowed(self, card: Card, rolled: int | None = None) -> None:
        override = self.writer.options.override
        changes_the_past = self.half_input.stored or self.half_input.place
        if changes_the_past or override:
            return
        if rolled:
            raise Refused([roll_stands(card, rolled)])
        dice.accept_typed(self.writer.campaign, override)

    def _test_on(self, card: Card, roll: int, *, by_app: bool) -> facts.OutOfActionTest:
        passed = out_of_action.passes(self.half_input.force, card, roll)
        return facts.OutOfActionTest(roll=roll, passed=passed, by_app=by_app)


def _is_same_scar(choice: facts.BattleScar, stored: facts.BattleScar) -> bool:
    same_die = choice.roll is not None and (choice.table, choice.roll) == (
        stored.table,
        stored.roll,
    )
    same_core_die = choice.core_roll in (None, stored.core_roll)
    return (same_die and same_core_die) or choice.scar == stored.scar
