"""One module for each command: arguments in, a feature called, its result rendered."""
