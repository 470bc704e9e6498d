"""The promises. A check looks at the `Evidence` of a run, and yields its breaches."""
