import pytest
import torch

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.training import checkpoints
from signloom.shared.training.checkpoints import load_checkpoint, read_progress, save_checkpoint


def make_parts(width=4):
    module = torch.nn.Sequential(
        torch.nn.Linear(4, width), torch.nn.BatchNorm1d(width), torch.nn.Linear(width, 4)
    )
    return {"module": module, "adam": torch.optim.Adam(module.parameters(), lr=0.1, betas=(0.5, 0.9))}


def take_steps(parts, count):
    for _ in range(count):
        parts["module"](torch.randn(8, 4)).square().sum().backward()
        parts["adam"].step()
        parts["adam"].zero_grad()


def test_training_goes_on_exactly_as_if_never_stopped(tmp_path):
    first, second = make_parts(), make_parts()
    take_steps(first, 3)
    save_checkpoint(tmp_path / "run", first, {"step": 3})
    take_steps(first, 3)
    assert load_checkpoint(tmp_path / "run", second) == {"step": 3}
    take_steps(second, 3)
    torch.testing.assert_close(second["module"].state_dict(), first["module"].state_dict(), rtol=0, atol=0)


def test_a_failed_save_leaves_the_old_checkpoint(tmp_path, monkeypatch):
    path = tmp_path / "runs" / "run"
    save_checkpoint(path, make_parts(), {"step": 1})

    def full_disk(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(checkpoints, "save", full_disk)
    with pytest.raises(OSError, match="No space"):
        save_checkpoint(path, make_parts(), {"step": 2})
    assert read_progress(path) == {"step": 1}
    assert list(path.parent.iterdir()) == [path]


def test_other_shapes_cut_files_and_pickles_are_refused(tmp_path):
    path = tmp_path / "run"
    save_checkpoint(path, make_parts(), {})
    with pytest.raises(InvalidInputError, match="another shape"):
        load_checkpoint(path, make_parts(width=5))
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InvalidInputError, match="not a checkpoint"):
        load_checkpoint(path, make_parts())
    torch.save({}, path)
    with pytest.raises(InvalidInputError, match="not a checkpoint"):
        load_checkpoint(path, make_parts())
