"""The app: the menu, the tabs, Your data, and the routes that serve the stage."""
