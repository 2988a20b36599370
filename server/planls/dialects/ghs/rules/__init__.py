"""Rules for what ghs's tools reject, and for contradictions within a bundle."""
