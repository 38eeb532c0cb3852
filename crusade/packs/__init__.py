"""The published packs. Each has its lists in `rules_data/crusade/`, and its system here.

`catalogue` finds and loads them, and `rework` runs their systems over a story.
"""
