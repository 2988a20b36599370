"""paqad `plan.json`: the template that an agent writes, and the record that is compiled from it."""
