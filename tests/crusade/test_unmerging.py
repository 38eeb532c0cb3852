"""Restoring either of two merged battles takes the merge back whole."""

import pytest


class Merged:
    def __init__(self, club, force):
        self.club = club
        self.rival = club.force()
        self.boyz = self.rival.add()
        self.kept = self.report(force, force.side(force.add()), self.rival, "loss")
        their_side = self.rival.side(self.boyz.falls(), result="draw")
        self.dropped = self.report(self.rival, their_side, force, "draw", mission="Relic")
        self.rival.api.put(f"sides/{self.dropped['sides'][0]['id']}/story/", story="We held.")
        force.api.post(f"battles/{self.kept['id']}/merge/")
        self.boyz.settle(scar="fatigued")

    def report(self, own, side, other, result, **more):
        sides = [side, {"force": other.id, "result": result}]
        return own.api.post("battles/", more, campaign=self.club.id, points_limit=1000, sides=sides)

    def restore(self, battle, version):
        entries = self.club.campaign.entries.filter(fact=battle["id"])
        self.club.rule_on(battle["id"], "restore", action=entries[version].action)

    def read(self, battle):
        battle = self.club.api.get(f"battles/{battle['id']}/")
        stories = "".join(side["story"] for side in battle["sides"])
        return battle["status"], battle["mission"], stories


@pytest.mark.parametrize("restored", ["kept", "dropped"])
def test_the_merge_is_undone_whole(club, force, restored):
    merged = Merged(club, force)
    merged.restore(getattr(merged, restored), 0)
    assert (force.battle_tally, merged.rival.battle_tally, merged.rival.draws) == (1, 1, 1)
    assert (merged.boyz.xp, merged.boyz.scar_slugs) == (1, ["fatigued"])
    assert merged.read(merged.kept) == ("reported", "", "")
    assert merged.read(merged.dropped) == ("reported", "Relic", "We held.")
    assert "Reported twice" in dict(club.desk)
    assert club.differences() == []


def test_restoring_the_merged_version_merges_again(club, force):
    merged = Merged(club, force)
    merged.restore(merged.dropped, 0)
    merged.restore(merged.kept, 1)
    assert (merged.rival.battle_tally, merged.boyz.scar_slugs) == (1, ["fatigued"])
    assert (merged.read(merged.kept)[0], merged.read(merged.dropped)[0]) == ("disputed", "void")
    assert club.differences() == []
