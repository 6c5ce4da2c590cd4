"""The save format and the folder of saves. Private."""
