from tests.access.rows import (
    campaigns,
    crusade,
    dominatus,
    event_day,
    fixtures,
    hosting,
    maps,
    missions,
    people,
    pictures,
    posts,
    prizes,
    shared_links,
    steps,
    territories,
    vehicles,
    war,
)


def rows_of(*modules):
    return [row for module in modules for row in (*module.page.rows, *module.api.rows)]


ROWS = rows_of(
    prizes,
    people,
    hosting,
    pictures,
    posts,
    campaigns,
    *crusade.SUBJECTS,
    fixtures,
    maps,
    missions,
    shared_links,
    steps,
    territories,
    war,
    dominatus,
    event_day,
    vehicles,
)
