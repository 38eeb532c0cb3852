"""What players, and the official app in other languages, call the factions."""

# Where the dataset's name is not the one on the codex.
CODEX_NAMES = {
    "Adeptus Astartes": "Space Marines",
    "Agents of the Imperium": "Imperial Agents",
}

OTHER_NAMES = {
    "Adepta Sororitas": ("Sisters of Battle", "Sisters", "Sororitas"),
    "Adeptus Custodes": ("Custodes",),
    "Adeptus Mechanicus": ("AdMech", "Mechanicus"),
    "Aeldari": ("Eldar", "Craftworlds", "Asuryani", "Harlequins", "Ynnari"),
    "Astra Militarum": ("Imperial Guard", "Guard"),
    "Chaos Daemons": (
        "Daemons",
        "Legiones Daemonica",
        "Démons du Chaos",
        "Chaosdämonen",
        "Demonios del Caos",
    ),
    "Chaos Knights": ("Chevaliers du Chaos", "Chaosritter", "Caballeros del Caos"),
    "Chaos Space Marines": (
        "CSM",
        "Chaos Marines",
        "Heretic Astartes",
        "Alpha Legion",
        "Black Legion",
        "Iron Warriors",
        "Night Lords",
        "Red Corsairs",
        "Word Bearers",
        "Space Marines du Chaos",
        "Marines Espaciales del Caos",
    ),
    "Drukhari": ("Dark Eldar",),
    "Genestealer Cults": ("GSC", "Cultes Genestealers", "Symbiontenkulte", "Cultos Genestealer"),
    "Imperial Agents": (
        "Inquisition",
        "Agents Impériaux",
        "Imperiale Agenten",
        "Agentes Imperiales",
    ),
    "Imperial Knights": ("Chevaliers Impériaux", "Imperiale Ritter", "Caballeros Imperiales"),
    "Leagues of Votann": ("Votann", "Ligues de Votann", "Ligen der Votann", "Ligas de Votann"),
    "Necrons": ("Necrones",),
    "Orks": ("Orkos",),
    "Space Marines": ("Marines", "Astartes", "Marines Espaciales"),
    "T’au Empire": ("T’au", "Empire T’au", "Sternenreich der T’au", "Imperio T’au"),
    "Tyranids": ("Nids", "Tyranides", "Tyraniden", "Tiránidos"),
}
