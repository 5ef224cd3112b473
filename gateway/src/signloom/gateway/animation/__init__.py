"""Signing as files for 3D avatars: glTF, VRM Animation and BVH."""
