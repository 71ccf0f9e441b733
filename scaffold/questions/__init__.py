"""From flags, questions and the repo's files to answers."""
