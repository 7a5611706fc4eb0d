"""Gives the documented names of Gradescope's library their meaning, so that nobody has to install it."""
