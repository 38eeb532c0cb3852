from tests.access.rows import campaigns, crusade, dominatus, missions, people, steps, vehicles


def rows_of(*modules):
    return [row for module in modules for row in (*module.page.rows, *module.api.rows)]


ROWS = rows_of(people, campaigns, crusade, missions, steps, dominatus, vehicles)
