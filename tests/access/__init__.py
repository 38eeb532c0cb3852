"""Who may do what, at every address of the site.

`rows/` holds the expectations. They are written from the guides in docs/, never from the code.
A new route needs a row there, with a valid body and an audience from `audiences.py`.
"""
