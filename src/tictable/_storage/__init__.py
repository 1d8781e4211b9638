"""Finding, opening and checking table files, in the plain and the packed layout."""
