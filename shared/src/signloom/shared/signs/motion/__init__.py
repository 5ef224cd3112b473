"""The canonical signer, its motion and the `.pose` format."""
