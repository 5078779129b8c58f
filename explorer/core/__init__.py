"""What pages are made of: settings, links, data sources, scenes, slow work, models."""
