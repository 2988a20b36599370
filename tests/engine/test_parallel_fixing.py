from planls.config import Options
from planls.engine import batch
from planls.engine.checking import CheckReason
from planls.engine.fixing import fix_files
from planls.engine.parallel_fixing import Fixer, fix_on_all_cores
from planls.workspace import Workspace
from tests.lsp.plans import STALE, gsd, gsd_name


def texts(fixed):
    return [(after.path, after.text) for _, after in fixed.rewrites]


def test_batches_that_change_what_others_read_are_fixed_together(project, monkeypatch):
    monkeypatch.setattr(batch, "_SMALLEST_BATCH", 1)
    monkeypatch.setattr(batch, "_LARGEST_BATCH", 1)
    # Each plan's fix orders it against the others, so no two fixes can be worked out apart.
    plans = {gsd_name(number): gsd(number, file="src/oven.py") for number in (1, 2, 3)}
    plans |= {"PLAN.md": STALE}
    project.write(plans)
    targets = {project.root / name: CheckReason.FOUND for name in plans}
    files, options = Workspace(), Options(roots=(project.root,))
    files.allow(project.root)
    fixer = Fixer(options, files.links, True, lambda path: None)

    together = fix_on_all_cores(targets, fixer, lambda done: None)

    alone = fix_files(files, targets.items(), options, unsafe=True)
    assert (texts(together), together.applied) == (texts(alone), alone.applied)
    apart = [pair for one in targets.items() for pair in texts(fixer(dict([one])).fixed)]
    assert apart != texts(alone)
