"""Turns what a player says of a battle into a half for the ledger, with its dice settled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
    """A unit's battle as its player tells it. Without a `roll`, the app rolls any test due."""

    roll: facts.Die | None = None


@dataclass(frozen=True)
class HalfInput:
    """A half whose units are `ToldUnit`s, with the force as it stood and any earlier telling."""

    half: facts.HalfReported
    force: Force
    summary: str
    place: float | None = None
    earlier: facts.HalfReported | None = None


def stage(writer: Writer, told_halves: Sequence[HalfInput]) -> None:
    """Write the halves. A dry run rolls nothing, and leaves such tests untaken."""
    if not writer.options.dry_run and any(
        u.destroyed for told in told_halves for u in told.half.units
    ):
        # Checked as if every die failed: a refusal must not depend on a roll, or retrying fishes.
        _write(writer, told_halves, unrolled=WORST_ROLL)
        writer.check()
    _write(writer, told_halves, rolling=not writer.options.dry_run)
    if not writer.options.dry_run:
        for told in told_halves:
            cards = [unit.card for unit in told.half.units]
            dice.spend(cards, [TEST_ROLL, SCAR_ROLL], told.half.battle)


def _write(
    writer: Writer,
    told_halves: Sequence[HalfInput],
    unrolled: int | None = None,
    rolling: bool = False,
) -> None:
    for told in told_halves:
        cards = [unit.card for unit in told.half.units if unit.destroyed]
        standing = dice.already_rolled(cards, told.half.battle)
        table = _Table(writer, told, standing, unrolled, rolling)
        half = told.half.model_copy(update={"units": tuple(map(table.settle, told.half.units))})
        writer.write(half, told.summary, told.place)


@dataclass(frozen=True)
class _Table:
    """Where one half's dice come from: typed, kept from before, or rolled now."""

    writer: Writer
    told: HalfInput
    standing: dict[tuple[UUID, str], list[int]]
    unrolled: int | None
    rolling: bool

    def settle(self, unit: facts.UnitReport) -> facts.UnitReport:
        card, test, consequence = self.told.force.cards.get(unit.card), None, None
        if card and card.progresses and unit.destroyed:
            before = self.told.earlier.units if self.told.earlier else ()
            earlier = next((was for was in before if was.card == unit.card), None)
            test = self._test(card, getattr(unit, "roll", None), earlier.test if earlier else None)
            if test and not test.passed:
                kept = earlier.consequence if earlier else None
                consequence = self._consequence(card, unit.consequence, kept)
        told_fields = unit.model_dump(exclude={"roll", "test", "consequence"})
        return facts.UnitReport(**told_fields, test=test, consequence=consequence)

    def _test(
        self, card: Card, typed: int | None, earlier: facts.OutOfActionTest | None
    ) -> facts.OutOfActionTest | None:
        standing = self.standing.get((card.id, TEST_ROLL), [None])[0]
        if earlier and typed in (None, earlier.roll):
            roll, by_app = earlier.roll, earlier.by_app
        elif typed and typed != standing:
            self._accept_typed(card, standing)
            roll, by_app = typed, False
        elif rolls := self._rolls(card, TEST_ROLL):
            roll, by_app = next(rolls), True
        elif known := standing or self.unrolled:
            roll, by_app = known, True
        else:
            return None
        return facts.OutOfActionTest(
            roll=roll, passed=out_of_action.passes(card, roll), by_app=by_app
        )

    def _consequence(
        self, card: Card, choice: facts.Consequence | None, earlier: facts.Consequence | None
    ) -> facts.Consequence | None:
        if not isinstance(choice, facts.BattleScar):
            return choice or earlier
        if isinstance(earlier, facts.BattleScar) and (
            choice.scar == earlier.scar or (choice.roll and choice.roll == earlier.roll)
        ):
            return earlier
        if choice.roll:
            self._accept_typed(card, None)
        force = self.told.force
        open_scars = out_of_action.options(force, card).scars
        return out_of_action.name_scar(
            force.rules, choice, open_scars, self._rolls(card, SCAR_ROLL)
        )

    def _rolls(self, card: Card, purpose: str) -> Iterator[int] | None:
        campaign, battle = self.writer.campaign, self.told.half.battle
        return dice.rolls(campaign, card.id, purpose, battle) if self.rolling else None

    def _accept_typed(self, card: Card, standing: int | None) -> None:
        options = self.writer.options
        if self.told.earlier or self.told.place or options.override:
            return
        if standing:
            message = f"The app has already rolled a {standing} for {card.name}, and it stands."
            raise Refused([Problem("roll-stands", message)])
        dice.accept_typed(self.writer.campaign, options.override)
