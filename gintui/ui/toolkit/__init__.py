"""What screens are built from: the base screen, its frame and panes, menus, pages and dialogs."""
