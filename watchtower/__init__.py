"""Watchtower. Its commands, JSON and files are the public interface; these modules are private."""

VERSION = "0.2.0"
