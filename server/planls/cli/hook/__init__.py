"""`planls hook`, which coding agents run after they use a tool and when they stop.

Most events concern no plan. The modules that find this out (`command`, `events`, `changed_files`,
`shell_syntax` and `shell_writes`) import neither the checker nor `pathlib`, `typing` or
`dataclasses`, because loading those takes longer than starting Python.
"""
