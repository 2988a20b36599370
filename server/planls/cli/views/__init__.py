"""What `planls status` shows, drawn from the dialects' overviews."""
