"""How far a group falls behind when several tables share its flood limit."""
