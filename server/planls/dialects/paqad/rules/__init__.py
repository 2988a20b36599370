"""What `plan compile` refuses or warns of, and what it overlooks."""
