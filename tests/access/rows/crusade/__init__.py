from tests.access.rows.crusade import battles, campaign, cards, forces, requisitions, sides

SUBJECTS = (campaign, forces, cards, requisitions, battles, sides)
