"""Shell shims, shipped in the wheel as `watchtower.shims`."""
