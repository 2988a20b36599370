- id: planls
  name: planls
  description: Check the plan files that coding agents write.
  entry: planls check --only-fix-staged
  language: python
  # A change to one file can break a plan beside it, and a plan named on the command line is
  # checked even when it is finished. So every commit checks the project's live plans.
  pass_filenames: false
  # pre-commit leaves deleted files out when it decides whether a hook has anything to do.
  always_run: true
