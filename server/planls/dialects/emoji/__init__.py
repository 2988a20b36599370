"""Plans whose tasks carry emoji status marks, as `plan.sh` and its successors keep them."""
