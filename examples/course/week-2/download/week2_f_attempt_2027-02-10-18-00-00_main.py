def sum_to(last):
    # I did not get this far.
    pass
