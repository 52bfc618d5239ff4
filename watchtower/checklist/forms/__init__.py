"""Readers for the rule files of other tools. `readers.READERS` lists one for each form."""
