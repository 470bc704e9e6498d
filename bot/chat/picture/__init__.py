"""The picture of a table: from a `PictureSpec` to a JPEG."""
