"""The words that generated territories are named with. Each is short enough to fit in a hex."""

LANDS = """
    Amber Anvil Ashen Barrow Bitter Black Bleak Bone Brass Briar Broken Cinder Cobalt Cold Copper
    Crow Dagger Dusk Ember Exile Fallow Fever Flint Frost Gallows Ghost Glass Granite Grey Harrow
    Hermit Hollow Hunger Iron Ivory Jackal Knell Lantern Last Martyr Moth Nettle Ochre Omen Pale
    Pilgrim Pyre Quartz Raven Red Rust Sable Salt Shale Silent Slag Sorrow Storm Sunken Tallow
    Thorn Tithe Umber Vesper Vigil Viper Widow Winter Wolf Wreck
"""
FEATURES = """
    Basin Bastion Bluff Bridge Cairn Cross Delta Dunes Fen Fields Flats Ford Forge Gate Gorge Heath
    Keep Marsh Mesa Mines Moor Pass Pits Reach Ridge Rift Shrine Spire Steppe Vale Wastes Works
"""
STARS = """
    Abrast Aldreth Ansk Arvane Bascor Belisk Brannoc Caldris Cessaly Corvane Cyrrus Dassek Delmor
    Drusk Ebrith Eskarn Evrane Falkis Ferrow Fyrne Galmar Gethis Grevane Halvek Hesker Hyrra Ilvane
    Issack Ivrel Jarrow Jessik Jorvane Kaldra Kessrin Korrow Lathis Lemnar Lorsk Maldis Merrak
    Myrrin Nadrek Nessary Norvik Obrane Orlith Ostrel Pallow Perrik Pyrrane Quarl Quessa Rathis
    Rennoc Ruvane Sarrow Selkis Sorvek Tallis Tessark Torvane Ulmar Urrith Valsk Verrow Wyrrin
    Xandrel Ysmar Zarrow Zevrin
"""
SUFFIXES = """
    Prime Major Minor Secundus Tertius Ultima Alpha Beta Gamma Sigma II III IV V VII IX Anchor Belt
    Deep Drift Gate Halo Reach Veil
"""
# A name's first words, and its second.
WORDS = {
    "hexes": (LANDS.split(), FEATURES.split()),
    "stars": (STARS.split(), SUFFIXES.split()),
}
