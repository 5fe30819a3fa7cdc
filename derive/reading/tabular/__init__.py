"""The parts of the table reader, in the order that a file passes through them.

`delimited`, `workbooks` and `frames` give a grid of cells. `layout` finds the table in it. `survey`
tells numbers from labels, `totals` finds the rows that are not data, and `roles` chooses the
columns, which `columns` converts.
"""
