"""One module for each coding-agent client; each defines `CLIENT`."""
