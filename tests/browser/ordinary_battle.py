"""The battle whose paperwork is measured: ten units and two Agendas, of two questions each.

Three units are destroyed, one of them fails its test, and another unit gains a rank.
"""

from tests.crusade.club import CHARACTER, Club

WARLORD = "Captain Ilyan Voss, Warden of the Ninth Gate and Keeper of the Lantern"
PROMOTED = "Squad Harrow"
SCARRED = "The Lamplighters"
# The Out of Action die of each destroyed unit, in the army's order.
TESTS = {SCARRED: 1, "Brother Oderic": 4, "Kestrel Flight": 5}
KILLS = {WARLORD: 1, PROMOTED: 2, SCARRED: 1, "Brother Oderic": 1, "The Last Door": 1}
TALLIES = {WARLORD: "headhunters-warlord", "The Last Door": "monstrous-targets-targets"}
DATASHEETS = {
    WARLORD: "Captain",
    PROMOTED: "Intercessor Squad",
    SCARRED: "Hellblaster Squad",
    "Brother Oderic": "Redemptor Dreadnought",
    "The Last Door": "Terminator Squad",
    "Kestrel Flight": "Outrider Squad",
    "The Unforgotten Sons of the Seventh Siege of Karsk": "Assault Intercessor Squad",
    "Squad Merrow": "Intercessor Squad",
    "The Quiet Ones": "Scout Squad",
    "Hammer of Dawn": "Eradicator Squad",
}


class OrdinaryBattle:
    """Mustered, with its Agendas chosen. `tally` plays it."""

    def __init__(self, faction="Space Marines", **settings):
        self.club = Club(**settings)
        self.force = self.club.force(name="The Lantern Host", faction=faction)
        self.force.adjust(supply_limit=1000)
        self.rival = self.club.force(name="Rustjaw Reavers")
        self.units = {name: self._add(name) for name in DATASHEETS}
        self.side, self.rival_side = self.club.plan(self.force, self.rival, points_limit=2000)
        army = [unit.does() for unit in self.units.values()]
        self.force.api.put(f"{self.side}muster/", units=army, warlord=self.units[WARLORD].id)
        self.force.api.put(f"{self.side}orders/", agendas=["headhunters", "monstrous-targets"])

    def _add(self, name):
        # In another army, a Space Marines datasheet would be an ally that its codex ignores.
        is_space_marine = self.force.row.faction == "Space Marines"
        return self.force.add(
            name=name,
            datasheet=DATASHEETS[name] if is_space_marine else name,
            points=200,
            keywords=CHARACTER if name == WARLORD else ["INFANTRY"],
            weapons=["Bolt rifle", "Close combat weapon"],
            xp=3 if name == PROMOTED else 0,
        )

    def tally(self):
        counts = [("kills", name, kills) for name, kills in KILLS.items()]
        counts += [("destroyed", name, 1) for name in TESTS]
        counts += [(question, name, 1) for name, question in TALLIES.items()]
        taps = [
            {"cell": f"{cell}-{self.units[name].id}", "value": count}
            for cell, name, count in counts
        ]
        self.force.api.post(f"{self.side}taps/", taps=taps)
