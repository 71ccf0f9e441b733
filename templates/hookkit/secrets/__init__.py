"""Which files and which texts are secrets."""
