"""What a user can do with a battle, in the order of its life.

Before it is reported, a battle is a draft on its own rows, outside the ledger:

    arrangements -> musters -> orders -> tally_sheets       (or call_offs)
    missions -> score_sheets                                (with a campaign book)

In the ledger it is a header, which says who fought and who won, and a half for each force:

    reports         one side's half, and the header if it is the first to report
    whole_battles   the header and every half at once, new or corrected
    results         confirming, disputing, upholding and voiding
    duplicates      one game that each side reported as a battle of its own
"""
