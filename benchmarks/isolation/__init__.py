"""What one chat's trouble costs the others."""
