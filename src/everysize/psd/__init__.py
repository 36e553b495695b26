"""A layered Photoshop file to an ad file and its pictures. See docs/photoshop.md."""
