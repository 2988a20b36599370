schema: spec-driven
created: 2026-11-09
