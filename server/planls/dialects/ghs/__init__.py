"""ghs plan bundles: a plan, a context snapshot, a review and a status file."""
