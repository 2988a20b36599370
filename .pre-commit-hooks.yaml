- id: planls
  name: planls
  description: Check the plan files that coding agents write.
  entry: planls check
  language: python
  # A change to one file can break a plan beside it, and a plan named on the command line is
  # checked even when it is finished. So any change that may matter checks the project's live plans.
  pass_filenames: false
  types_or: [markdown, json, toml]
