"""What an officer sets: catching up, chapters, packs, prices and house rules."""

from functools import partial

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.previews.cases import Cases, Write, preview

cases = Cases()


@cases.add("catch-up")
def catch_up(club, force):
    return Write(preview(club, f"/{force.path}catch-up/"), force.add)


@cases.add("chapter-new")
def chapter(club, force):
    tab = preview(club, f"/{club.path}chapters/new/", name="Two", base_supply=1500)
    return Write(tab, club.force)


@cases.add("campaign-packs-change")
def codexes(club, force):
    tab = preview(club, f"/{club.path}packs/change/", codexes="on")
    return Write(tab, partial(club.force, faction="Orks"))


@cases.add("reprice")
def reprice(club, force):
    add = partial(force.add, datasheet="Pikes")
    add()
    return Write(preview(club, f"/{club.path}reprice/", **{"pikes-1-now-50": 60}), add)


@cases.add("house-settings")
def settings(club, force):
    typed = {"force.supply_limit": 1500, "from_the_start": "on"}
    return Write(preview(club, f"/{club.path}house-rules/settings/", "Save", **typed), club.force)


@cases.add("house-load")
def pack(club, force):
    file = SimpleUploadedFile("pack.json", b'{"settings": {"force.starting_rp": 7}}')
    tab = preview(club, f"/{club.path}house-rules/load/", "Save", file=file, from_the_start="on")
    return Write(tab, club.force)


@cases.add("house-edit")
def counter(club, force):
    tab = preview(club, f"/{club.path}house-rules/own/counters/", "Save", name="Glory", on="force")
    return Write(tab, club.force)
