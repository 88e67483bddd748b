import torch

from wayword.policies.packing import Packing

PADDED = torch.tensor([[1.0, 2, 9], [9, 9, 9], [3, 9, 4]])
PACKING = Packing(PADDED != 9)


def test_padding_is_taken_off_and_put_back():
    assert PACKING.pack(PADDED).tolist() == [1, 2, 3, 4]
    assert torch.equal(PACKING.pad(PACKING.pack(PADDED), 9), PADDED)


def test_items_get_their_rows_values_and_are_summed_by_row():
    items = PACKING.spread(torch.tensor([[10.0], [20], [30]]))
    assert items.tolist() == [[10], [10], [30], [30]]
    assert PACKING.mix(PADDED, items).tolist() == [[30], [0], [210]]
