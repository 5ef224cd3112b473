"""The figure of a `.glb` file, standing in the T-pose."""
