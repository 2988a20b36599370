"""Plans whose tasks have emoji status marks, as the three generations of `plan.sh` write them."""
