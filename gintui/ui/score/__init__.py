"""The score sheet, as a screen and as a side panel."""
