"""Widgets. Each shows a plain description and says what lies under the mouse; screens decide."""
