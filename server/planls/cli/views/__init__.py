"""The output of `planls status`, built from the dialects' overviews."""
