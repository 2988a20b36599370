"""Rules for what `plan compile` refuses or warns about, and for mistakes that it misses."""
