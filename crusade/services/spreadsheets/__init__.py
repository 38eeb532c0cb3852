"""Crusade forces as spreadsheets, with a row for each unit.

`uploads` has the two services that bring one in, and `downloads` writes one that they read back.
`warledger.spreadsheets` deals with the files themselves.
"""
