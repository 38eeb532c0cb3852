"""Which team each force is in. An alliance is a team that has the alliance's name."""

from collections.abc import Mapping
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.models import OrderOfBattle
from crusade.services.ledger import Writer, writing
from crusade.services.war.ledger import war_in
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.core.names import name_key
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign


def assign(
    *, actor: Actor, campaign: Campaign, teams: Mapping[UUID, str], options: WriteOptions = COMMIT
) -> WriteResult[None]:
    """`teams` are names, by the force's id. An empty one takes a force out of its team."""
    with writing(actor, campaign.pk, None, options) as writer:
        writer.role.require_officer()
        stage(writer, teams)
        return writer.commit().map(lambda _: None)


def stage(writer: Writer, teams: Mapping[UUID, str]) -> None:
    forces = writer.campaign.forces.filter(void=False).only("campaign", "name", "team").in_bulk()
    if not teams.keys() <= forces.keys():
        raise Refused.outright("unknown-force", "Every force must belong to the campaign.")
    wanted = {pk: force.team for pk, force in forces.items()}
    for force_id, team in teams.items():
        _put_in_team(wanted, force_id, _as_its_alliance_spells_it(writer, team))
    for force_id, team in wanted.items():
        if team != forces[force_id].team:
            _stage_joining(writer, forces[force_id], team)


def stage_missing(writer: Writer) -> None:
    """Before a war or a map begins: put in the ledger each team that is only on a row."""
    lacking = [force.id for force in writer.state.forces.values() if force.team is None]
    if not lacking:
        return
    staged = [version.fact for version in writer.staged.values()]
    given = [fact.force for fact in staged if isinstance(fact, facts.TeamJoined)]
    rows = writer.campaign.forces.filter(pk__in=lacking).exclude(team="").exclude(pk__in=given)
    for force_id, team in rows.values_list("pk", "team"):
        writer.write(facts.TeamJoined(id=uuid4(), force=force_id, team=team, opening=True))


def _put_in_team(teams: dict[UUID, str], force_id: UUID, name: str) -> None:
    """A force that joins a team takes its spelling. One already in it respells it for all."""
    members = [other for other, team in teams.items() if name_key(team) == name_key(name)]
    if force_id in members:
        teams.update(dict.fromkeys(members, name))
    else:
        teams[force_id] = teams[members[0]] if members else name


def _as_its_alliance_spells_it(writer: Writer, team: str) -> str:
    rules = writer.state.war_rules
    alliance_id = rules.alliance_of(team) if rules else ""
    return rules.alliance[alliance_id].name if rules and alliance_id else team


def _stage_joining(writer: Writer, force: OrderOfBattle, team: str) -> None:
    place = _place_of_joining(writer, force.pk)
    if writer.state.forces[force.pk].team is None:
        # So that voiding the change has something to go back to.
        opening = facts.TeamJoined(id=uuid4(), force=force.pk, team=force.team, opening=True)
        writer.write(opening, place=place)
    summary = f"{force} joined {team}" if team else f"{force} left {force.team}"
    writer.write(facts.TeamJoined(id=uuid4(), force=force.pk, team=team), summary, place)


def _place_of_joining(writer: Writer, force_id: UUID) -> float:
    """A force's first alliance counts from the start of the phase, so that no battle is lost."""
    war = war_in(writer.state).book
    earlier = [fact for fact in writer.facts_of(facts.TeamJoined) if fact.force == force_id]
    if war is None or war.is_over or any(fact.team for fact in earlier):
        return writer.end
    not_before = [force_id, war.phase.opening, *(fact.id for fact in earlier)]
    return max(writer.versions[fact_id].place for fact_id in not_before)
